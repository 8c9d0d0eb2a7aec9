# For a picture of your own, write `reveal: photo.jpg`, or give --set reveal=photo.jpg.
version: 1
title: Reveal
description: Two jets of balls in a jumble of colours settle into a picture.

world:
  size: [1080, 1920]
  gravity: [0, 1400]
  restitution: 0.3

walls:
  - {type: segment, from: [40, 440], to: [40, 1560], thickness: 12}
  - {type: segment, from: [40, 1560], to: [1040, 1560], thickness: 12}
  - {type: segment, from: [1040, 1560], to: [1040, 440], thickness: 12}

emitters:
  - &jet
    {rate: 330, count: 4000, radius: [5, 7], speed: [750, 800], direction: [-12, -8],
     box: {center: [100, 440], size: [60, 90]}}
  - {<<: *jet, direction: [188, 192], box: {center: [980, 440], size: [60, 90]}}

reveal: {built_in: fox}

look: {theme: midnight, glow: 0.15}

texts:
  - {text: Wait for it…}

sound: {pitch: place}
record: {size: vertical, seconds: 17, sound: true}
