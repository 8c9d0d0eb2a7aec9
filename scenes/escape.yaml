# The seed decides how the ball starts. `carom search escape --ends-at 30` finds one for a length.
version: 1
title: Escape
description: A ball breaks out of twenty spinning rings, and each one that it leaves shatters.
seed: 1

world:
  size: [1080, 1920]
  gravity: [0, 1500]
  edges: open

walls:
  - type: arc
    name: rings
    center: [540, 1010]
    radius: 130
    thickness: 7
    start_angle: 300
    end_angle: 245
    spin: 70
    repeat: {count: 20, step: {radius: 19, angle: -9, spin: 3}}

fills:
  - {count: 1, radius: 20, speed: 850, color: white, disc: {center: [540, 990], radius: 60}}

rules:
  - when: {leaves: rings}
    do: {shatter: true}
  - when: {counter: walls.rings, falls_to: 0}
    do: {show: Free!, end: true}

look: {theme: neon}

texts:
  - {text: Can it escape?}
  - {text: "{walls.rings} rings left", role: counter}

sound: {melody: mountain-king, instrument: marimba, root: B3, scale: minor_pentatonic}
record: {size: vertical, sound: true}
