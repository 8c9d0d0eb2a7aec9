# Every ball pulls on every other. Collisions take energy away, so what falls together stays together.
version: 1
title: Accretion
description: Two clouds of dust fall into clumps, and the clumps into a planet.

world:
  size: [1920, 1080]
  gravity: [0, 0]
  edges: open
  attraction: 700
  restitution: 0.4

# The clouds pass each other sideways, which gives the planet its spin.
fills:
  - {count: 2500, radius: [2, 3], mass: 1, velocity: [0, 26], speed: [0, 40],
     disc: {center: [570, 540], radius: 380}}
  - {count: 2500, radius: [2, 3], mass: 1, velocity: [0, -26], speed: [0, 40],
     disc: {center: [1350, 540], radius: 380}}

look: {theme: midnight, palette: fire, color_by: speed, color_range: [0, 220], glow: 1}
record: {seconds: 30}
