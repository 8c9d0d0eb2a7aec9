# At a distance d from an attractor, the speed sqrt(strength / d) gives a circle, and less than that
# an ellipse. Either closes on itself, turn after turn.
version: 1
title: Orbits
description: Planets, a comet and a belt of rocks circle a sun.

world:
  size: [1920, 1080]
  gravity: [0, 0]
  edges: open

attractors:
  - {at: [960, 540], strength: 20000000}

walls:
  - {type: disc, name: sun, center: [960, 540], radius: 42, color: "#ffd98a"}

balls:
  - {name: planets, at: [1120, 540], velocity: [0, -353.55], radius: 8, color: "#ffb37a"}
  - {name: planets, at: [960, 310], velocity: [-294.88, 0], radius: 13, color: "#4fb4ff"}
  - {name: planets, at: [660, 540], velocity: [0, 258.2], radius: 10, color: "#ff6b5a"}
  - {name: planets, at: [960, 1040], velocity: [200, 0], radius: 20, color: "#d9b8ff"}
  - {name: comet, at: [1840, 540], velocity: [0, -68], radius: 5, color: "#aef7ff"}

# Rocks that leave one place at slightly different speeds spread into a belt.
emitters:
  - name: rocks
    rate: 60
    count: 680
    radius: [1.2, 2.4]
    velocity: [0, 223.6]
    velocity_spread: 4
    color: "#9a93a8"
    box: {center: [560, 540], size: [30, 30]}

rules:
  - when: {hits: sun}
    do: {remove: true}

look:
  theme: midnight
  ball_style: shaded
  glow: 1.2
  trails: {of: [planets, comet], seconds: 2, width: 0.5}
record: {seconds: 30}
