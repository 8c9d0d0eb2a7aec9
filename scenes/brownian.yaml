# Nothing pushes the grains but the molecules that happen to hit them, so each takes a random walk.
version: 1
title: Brownian motion
description: Grains of pollen wander among molecules.

world:
  size: [1920, 1080]
  gravity: [0, 0]

# A grain soon has the temperature of the gas. Being 12 times as heavy, it is 3.5 times as slow.
balls:
  - &grain {name: pollen, at: [480, 540], radius: 22, mass: 12, color: "#ffd23f"}
  - {<<: *grain, at: [960, 540], color: "#ff5d8f"}
  - {<<: *grain, at: [1440, 540], color: "#3ee6b4"}

fills:
  - {name: molecules, count: 2000, radius: 3.5, mass: 1, temperature: 160000, color: "#4a6288"}

look:
  theme: midnight
  trails: {seconds: 10, width: 0.2, opacity: 0.9, of: pollen}
record: {seconds: 20}
