# Every ball pulls on every other. Collisions take energy away, so what falls together stays together.
version: 1
title: Accretion
description: Two clouds of dust fall into clumps, and the clumps into a planet.

world:
  size: [1920, 1080]
  gravity: [0, 0]
  edges: open
  attraction: 1600
  restitution: 0.4

# The clouds pass each other sideways, which gives the planet its spin.
fills:
  - &cloud
    count: 1500
    radius: [2.5, 4]
    mass: 1
    speed: [0, 50]
    velocity: [0, 14]
    disc: {center: [530, 540], radius: 420}
    color: ["#ff7a3d", "#ffb02e", "#e0482e"]
  - <<: *cloud
    velocity: [0, -14]
    disc: {center: [1390, 540], radius: 420}
    color: ["#2cc3ff", "#4a8dff", "#a3e4ff"]

look: {theme: midnight, glow: 0.8}
camera: {moves: [{start: 3, seconds: 9, zoom: 2}]}
record: {seconds: 20}
