# The less room the ball has, the sooner it bounces again, so it grows faster and faster.
version: 1
title: Grow
description: A ball grows with every bounce, until it bursts its cage.

world:
  size: [1080, 1920]
  gravity: [0, 1300]
  edges: {bottom: open}

# A turning hexagon: each side orbits the centre in the time that it takes to spin once.
walls:
  - type: segment
    name: cage
    from: [294, 960]
    to: [786, 960]
    thickness: 12
    spin: 18
    orbit: {radius: 426, hz: 0.05, phase: 90}
    repeat: {count: 6, step: {angle: 60, orbit: {phase: 60}}}

balls:
  - {at: [440, 760], velocity: [420, 0], radius: 24, color: "#ff4d6d"}

rules:
  - when: {hits: cage}
    do:
      grow: {by: 5, limit: 400}
      speed_up: 1.01
      score: bounces
      recolor: &hues ["#ff4d6d", "#ff9f1c", "#ffe14d", "#4dff9a", "#38d6ff", "#7b7bff", "#e56bff"]
  - when: {counter: radius, reaches: 400}
    do: {shatter: cage, split: {into: 300, spread: 360}, end: 2.5}
  - when: {hits: ball}    # the pieces
    do: {recolor: *hues}

look: {theme: neon, ball_style: shaded, trails: 0.2}
texts:
  - {text: It grows with every bounce}
  - {text: "{score.bounces}", role: counter, at: [0.5, 0.8], size: 96}
sound: {impacts: walls, instrument: piano, pitch: scale, gap: 0.05}
record: {size: vertical, sound: true}
