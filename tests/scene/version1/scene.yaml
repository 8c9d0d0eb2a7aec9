# A scene of version 1, which every release must read. Never change it.
version: 1
title: Version 1
seed: 7
world:
  size: [1280, 720]
  edges: {bottom: open}
  gravity: [0, 120]
  steps_per_second: 120
  restitution: 0.9
  speed_kept_per_second: 0.99
  speed_kept_per_collision: 0.999
  friction: 0.1
  attraction: 0
walls:
  - type: arc
    name: rings
    center: [640, 360]
    radius: 100
    thickness: 6
    color: "#283c50"
    start_angle: 300
    end_angle: 60
    spin: 45
    orbit: {radius: 17, hz: 0.25, phase: 90}
    repeat: {count: 3, step: {radius: 22, spin: 3}}
  - {type: segment, from: [0, 600], to: [400, 700], thickness: 4, friction: 0.5}
  - {type: box, center: [900, 600], size: [80, 40], angle: 30}
  - {type: disc, center: [200, 300], radius: 8, restitution: 0.5}
balls:
  - {at: [640, 100], velocity: [30, 0], radius: 10, mass: 1, spin: 180, color: "#ff8800"}
  - {at: [700, 100], acceleration: [0, -120]}
tables: [balls.csv]
fills:
  - {count: 500, radius: [2, 4], disc: {center: [640, 200], radius: 150}}
  - {count: 200, radius: 3, speed: [0, 70], color: red, box: {center: [200, 100], size: [300, 100]}}
attractors:
  - {at: [640, 360], strength: 1000000}
fluids:
  - {box: {center: [640, 620], size: [1280, 200]}, density: 2, drag: 1.5, flow: [0, 0]}
look: {background: "#000000"}
record: {size: vertical, fps: 60, seconds: 30, sound: true}
