# The table is seen from above, so there is no gravity.
version: 1
title: Pool
description: A break, and shot after shot at what is left.
seed: 1774

world:
  size: [1920, 1080]
  gravity: [0, 0]
  restitution: 0.95
  table_friction: 420    # the cloth

walls:
  - &rail {type: segment, from: [0, 20], to: [1920, 20], thickness: 100, restitution: 0.8,
           color: "#4a2a18", repeat: {count: 2, step: {center: [0, 1040]}}}
  - {<<: *rail, from: [20, 0], to: [20, 1080], repeat: {count: 2, step: {center: [1880, 0]}}}
  - type: disc
    name: pockets
    center: [70, 66]
    radius: 62
    color: "#050505"
    repeat: [{count: 3, step: {center: [890, 0]}}, {count: 2, step: {center: [0, 948]}}]

balls:
  - &ball {name: rack, at: [1380, 540], radius: 28, color: gold}
  - {<<: *ball, at: [1428.6, 511.95], color: royalblue}
  - {<<: *ball, at: [1428.6, 568.05], color: crimson}
  - {<<: *ball, at: [1477.2, 483.9], color: rebeccapurple}
  - {<<: *ball, at: [1477.2, 540], color: "#202024"}
  - {<<: *ball, at: [1477.2, 596.1], color: darkorange}
  - {<<: *ball, at: [1525.8, 455.85], color: hotpink}
  - {<<: *ball, at: [1525.8, 511.95], color: firebrick}
  - {<<: *ball, at: [1525.8, 568.05], color: gold}
  - {<<: *ball, at: [1525.8, 624.15], color: royalblue}
  - {<<: *ball, at: [1574.4, 427.8], color: crimson}
  - {<<: *ball, at: [1574.4, 483.9], color: darkorange}
  - {<<: *ball, at: [1574.4, 540], color: rebeccapurple}
  - {<<: *ball, at: [1574.4, 596.1], color: hotpink}
  - {<<: *ball, at: [1574.4, 652.2], color: firebrick}

# The seed decides the break and the aim. `carom search pool` finds one that clears the table.
fills:
  - {name: cue, count: 1, radius: 28, velocity: [6000, 0], velocity_spread: 80, color: ivory,
     disc: {center: [480, 540], radius: 45}}

rules:
  - when: {hits: pockets}
    do: {remove: true}
  - when: {ball: rack, hits: pockets}
    do: {score: potted}
  - when: {ball: cue, hits: pockets}
    do: {spawn: {name: cue, at: [480, 540], radius: 28, color: ivory}}
  - when: {ball: cue, every: 0.25}
    if: [speed.cue == 0, speed.rack == 0]
    do: {launch: {speed: [2200, 2800], toward: rack, direction: [-3, 3]}}
  - when: {counter: balls.rack, falls_to: 0}
    do: {end: true}

look: {background: ["#12805a", "#0c6345"], ball_style: shaded, motion_blur: 0.5}
texts:
  - {text: "{score.potted} potted", role: counter, at: [0.27, 0.033], size: 40}
sound: {instrument: click}
record: {seconds: 40}
