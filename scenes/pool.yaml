# The table is seen from above, so there is no gravity. The cloth is a fluid that only drags.
version: 1
title: Pool
description: A break, and shot after shot at what is left.

world:
  size: [1920, 1080]
  gravity: [0, 0]
  restitution: 0.95

fluids:
  - {box: {center: [960, 580], size: [1640, 840]}, density: 0, drag: 0.8, color: "#0f6b4a"}

walls:
  - &rail {type: segment, from: [140, 160], to: [1780, 160], thickness: 40, restitution: 0.8,
           color: "#5b3620", repeat: {count: 2, step: {center: [0, 840]}}}
  - {<<: *rail, to: [140, 1000], repeat: {count: 2, step: {center: [1640, 0]}}}
  - type: disc
    name: pockets
    center: [154, 170]
    radius: 42
    color: "#050505"
    repeat: [{count: 3, step: {center: [806, 0]}}, {count: 2, step: {center: [0, 820]}}]

balls:
  - {name: cue, at: [520, 570], velocity: [3400, 48], radius: 22, color: ivory}
  - &ball {name: rack, at: [1340, 580], radius: 22, color: gold}
  - {<<: *ball, at: [1378.2, 557.95], color: royalblue}
  - {<<: *ball, at: [1378.2, 602.05], color: crimson}
  - {<<: *ball, at: [1416.4, 535.9], color: rebeccapurple}
  - {<<: *ball, at: [1416.4, 580], color: "#202024"}
  - {<<: *ball, at: [1416.4, 624.1], color: darkorange}
  - {<<: *ball, at: [1454.6, 513.85], color: limegreen}
  - {<<: *ball, at: [1454.6, 557.95], color: firebrick}
  - {<<: *ball, at: [1454.6, 602.05], color: gold}
  - {<<: *ball, at: [1454.6, 646.15], color: royalblue}
  - {<<: *ball, at: [1492.8, 491.8], color: crimson}
  - {<<: *ball, at: [1492.8, 535.9], color: darkorange}
  - {<<: *ball, at: [1492.8, 580], color: rebeccapurple}
  - {<<: *ball, at: [1492.8, 624.1], color: limegreen}
  - {<<: *ball, at: [1492.8, 668.2], color: firebrick}

rules:
  - when: {hits: pockets}
    do: {remove: true}
  - when: {ball: rack, hits: pockets}
    do: {score: potted}
  - when: {ball: cue, hits: pockets}
    do: {spawn: {name: cue, at: [520, 580], radius: 22, speed: 20, color: ivory}}
  # The next shot goes whichever way the cue ball is still rolling.
  - when: {ball: cue, every: 3}
    do: {speed_up: {by: 2600}}
  - when: {counter: balls.rack, falls_to: 0}
    do: {end: true}

record: {seconds: 30}
