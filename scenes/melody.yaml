# With no gravity every chord of the circle is as long as the last, so the tune keeps time.
version: 1
title: Melody
description: Each bounce plays the next note of Für Elise, and the ball's trail weaves a star.

world:
  size: [1080, 1920]
  gravity: [0, 0]
  edges: open

walls:
  - {type: arc, name: ring, center: [540, 1010], radius: 480, thickness: 12}

balls:
  - {at: [540, 835], velocity: [3500, 0], radius: 22}

rules:
  - when: {hits: ring}
    do:
      recolor: ["#19e3ff", "#4d8bff", "#a45cff", "#ff3fc8", "#ff6b6b", "#ffe14d", "#4dff9a"]
  - when: {counter: bounces, reaches: 128}
    do: {shatter: ring, end: true}

look:
  theme: neon
  trails: {seconds: 14, width: 0.15, opacity: 0.9}
  motion_blur: 0.7

texts:
  - {text: Name that tune}
  - {text: Every bounce is a note, role: caption}

sound: {melody: fur-elise, instrument: piano, reverb: 0.3, effects: 0}
record: {size: vertical, sound: true}
