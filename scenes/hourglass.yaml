# Friction lets sand heap up, and makes it run at one rate however much of it is left.
version: 1
title: Hourglass
description: Sand runs through a neck and builds a heap.

world:
  size: [1080, 1920]
  gravity: [0, 900]
  restitution: 0.1
  friction: 0.5

# Each bulb is three quarters of a ring, and two segments that carry on from its ends.
walls:
  - {type: arc, center: [540, 488], radius: 360, thickness: 10, start_angle: 135, end_angle: 45}
  - {type: segment, from: [285.44, 742.56], to: [502.88, 960], thickness: 10}
  - {type: segment, from: [794.56, 742.56], to: [577.12, 960], thickness: 10}
  - {type: segment, from: [502.88, 960], to: [285.44, 1177.44], thickness: 10}
  - {type: segment, from: [577.12, 960], to: [794.56, 1177.44], thickness: 10}
  - {type: arc, center: [540, 1432], radius: 360, thickness: 10, start_angle: 315, end_angle: 225}

fills:
  - count: 3200
    radius: [3.8, 5.2]
    color: ["#f6d28b", "#e9b564", "#d9984a", "#fbe6b6"]    # taken in turn
    disc: {center: [540, 488], radius: 354}

look: {theme: midnight, wall_color: "#9fc4e8", glow: 0.3}
record: {seconds: 25}
