# One rule makes the growth exponential: the more balls there are, the more of them find the gap.
version: 1
title: Multiply
description: Each ball that escapes the ring brings three more.

world:
  size: [1080, 1920]
  gravity: [0, 700]
  edges: open

walls:
  - {type: arc, name: ring, center: [540, 960], radius: 440, thickness: 12,
     start_angle: 20, end_angle: 340, spin: 70}

balls:
  - {at: [540, 860], velocity: [420, -200], radius: 13, color: "#ffffff"}

rules:
  - when: {leaves: ring}
    do:
      spawn:
        count: 3
        disc: {center: [540, 860], radius: 280}
        radius: 13
        speed: [200, 500]
        color: ["#ff4d6d", "#ff9f1c", "#ffe14d", "#4dff9a", "#38d6ff", "#7b7bff", "#e56bff"]
  - when: {counter: balls, reaches: 600}
    do: {shatter: ring, end: 2}

look: {theme: neon, trails: 0.15}
texts:
  - {text: Every escape brings 3 more}
  - {text: "{balls}", role: counter, place: bottom, size: 96}
sound: {impacts: walls, pitch: scale, gap: 0.06}
record: {size: vertical, sound: true}
