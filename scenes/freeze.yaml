# The ring is two arcs that overlap, so turning one of them widens the gap.
version: 1
title: Freeze
description: Each ball has three seconds to find the gap, and freezes when its time is up.
seed: 14

world: {size: [1080, 1920], gravity: [0, 1100], edges: open}

walls:
  - &ring {name: ring, center: [540, 1040], radius: 470, thickness: 14, start_angle: 0, end_angle: 200,
           spin: 75, color: "#7df9ff"}
  - {<<: *ring, name: door, start_angle: 190, end_angle: 370}

fills:
  - &ball {name: hot, count: 1, radius: 56, speed: [900, 1200], color: "#ff7a3d", label: "{timer}",
           values: {timer: 3}, disc: {center: [540, 950], radius: 320}}

rules:
  - {when: {ball: hot, value: age, reaches: 1}, do: {assign: {age: 0}, change: {timer: -1}}}
  - when: {ball: hot, value: timer, falls_to: 0}
    do:
      - {freeze: true, rename: frozen, recolor: "#bfe9ff", spawn: *ball}
      - {target: door, turn: -5, play: {notes: E6 B5 G5, instrument: glass, gap: 0.04}}
  - when: {leaves: ring}
    times: 1
    do:
      - {finish: true, rename: free, shatter: ring, show: {text: Free!, seconds: 9}, end: 2.5}
      - {target: frozen, thaw: true, shatter: door}

look: {theme: neon, trails: 0.2}
texts:
  - {text: 3 seconds to escape}
  - {text: "Frozen: {balls.frozen}", role: counter}
ending: {speed: 0.5, zoom: 1}
sound: {melody: fur-elise}
record: {size: vertical, sound: true}
