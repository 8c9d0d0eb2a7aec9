# Two gases mix when the wall between them goes. The hot one warms the cold one, and
# `carom run diffusion --seconds 30 --stats totals.csv` writes both temperatures as they meet.
version: 1
title: Diffusion
description: A hot gas and a cold one mix, and come to one temperature.

world:
  size: [1920, 1080]
  gravity: [0, 0]

walls:
  - {type: segment, name: divider, from: [960, 0], to: [960, 1080], thickness: 8}

# Temperature is the mean kinetic energy of a ball.
fills:
  - {name: hot, count: 400, radius: 7, mass: 1, temperature: 150000, color: "#ff7a45",
     box: {center: [480, 540], size: [950, 1080]}}
  - {name: cold, count: 600, radius: 7, mass: 1, temperature: 50000, color: "#40b8ff",
     box: {center: [1440, 540], size: [950, 1080]}}

rules:
  - when: {time: 2}
    do: {shatter: divider}

look: {theme: midnight, glow: 0.3}
record: {seconds: 30}
