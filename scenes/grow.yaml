# The less room the ball has, the sooner it bounces again, so it grows faster and faster.
version: 1
title: Grow
description: A ball grows with every bounce, until it bursts its ring.

world:
  size: [1080, 1920]
  gravity: [0, 1300]
  edges: {bottom: open}

walls:
  - {type: arc, name: ring, center: [540, 960], radius: 446, thickness: 12}

balls:
  - {at: [440, 760], velocity: [420, 0], radius: 24, color: "#ff4d6d"}

rules:
  - when: {hits: ring}
    do:
      grow: {by: 6, limit: 400}
      speed_up: 1.004
      score: bounces
      recolor: &hues ["#ff4d6d", "#ff9f1c", "#ffe14d", "#4dff9a", "#38d6ff", "#7b7bff", "#e56bff"]
  - when: {counter: radius, reaches: 400}
    do: {shatter: ring, split: {into: 300, spread: 360}, end: 3}
  - when: {hits: ball}    # the pieces
    do: {recolor: *hues}

look: {theme: neon, ball_style: shaded, trails: 0.2}
texts:
  - {text: It grows with every bounce}
  - {text: "{score.bounces}", role: counter, place: bottom, size: 96}
sound: {impacts: walls, instrument: piano, pitch: scale, gap: 0.05}
record: {size: vertical, sound: true}
