# With no gravity every chord of the circle is as long as the last, so the tune keeps time.
version: 1
title: Melody
description: Each bounce plays the next note of Für Elise, and the ball's trail weaves a star.

world:
  size: [1080, 1920]
  gravity: [0, 0]
  edges: open

walls:
  - {type: arc, name: ring, center: [540, 1010], radius: 480, thickness: 12, spin: 25}

balls:
  - {at: [540, 835], velocity: [3500, 0], radius: 22, color: "#ffc94d"}

rules:
  - when: {counter: bounces, reaches: 116}
    do: {shatter: ring, speed_up: 0, show: {text: Für Elise, seconds: 5}, end: 3}

look:
  theme: neon
  wall_color: ["#ff3fc8", "#a45cff", "#19e3ff"]
  trails: {seconds: 14, width: 0.15, opacity: 0.9}
  motion_blur: 0.7

texts:
  - {text: Name that tune}
  - {text: Every bounce is a note, role: caption, place: top}

sound: {melody: fur-elise, instrument: piano, reverb: 0.3, effects: 0}
record: {size: vertical, sound: true}
