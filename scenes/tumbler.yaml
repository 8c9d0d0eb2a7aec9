# The drum's friction carries the load up until it avalanches, and each avalanche folds the colours
# into each other. Try --set world.friction=0, which leaves only the ribs to do it.
version: 1
title: Tumbler
description: A turning drum carries its load, and mixes it.

world:
  size: [1080, 1080]
  gravity: [0, 900]
  restitution: 0.2
  friction: 0.8

walls:
  - {type: arc, name: drum, center: [540, 540], radius: 480, thickness: 16, spin: 35}
  # Ribs are very short arcs, so that they turn about the drum's centre.
  - type: arc
    name: drum
    center: [540, 540]
    radius: 470
    thickness: 36
    end_angle: 2
    spin: 35
    repeat: {count: 12, step: {angle: 30}}

fills:
  - {count: 500, radius: [6, 9], color: "#40b8ff", disc: {center: [312, 540], radius: 228}}
  - {count: 500, radius: [6, 9], color: "#ffb347", disc: {center: [768, 540], radius: 228}}

look: {theme: midnight, wall_color: "#8fa6e8", spin_marks: true, glow: 0}
record: {seconds: 30}
