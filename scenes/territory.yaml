# More land lets a side's balls live longer and so breed more, which makes a small lead grow.
version: 1
title: Territory
description: Four colours breed, and each ball gives its life for one dot of land.
seed: 14

world: {size: [1020, 1020], gravity: [0, 0]}

walls:
  - {type: disc, name: free, center: [30, 30], radius: 19, color: "#262b3a", values: {side: 0},
     repeat: [{count: 17, step: {center: [60, 0]}}, {count: 17, step: {center: [0, 60]}}]}

emitters:
  - &base {name: Red, at: [120, 120], color: "#ff7088", values: {side: 1},
           rate: 20, stop: 6, radius: 5, speed: 1500}
  - {<<: *base, name: Blue, at: [900, 120], color: "#66c4ff", values: {side: 2}}
  - {<<: *base, name: Green, at: [120, 900], color: "#5cf0a5", values: {side: 3}}
  - {<<: *base, name: Gold, at: [900, 900], color: "#ffd866", values: {side: 4}}

rules:
  - when: {ball: Red, hits: wall}
    if: other.side != side
    do: [{target: other, rename: Red, recolor: "#ff3d5e", assign: {side: side}}, {remove: true}]
  - when: {ball: Blue, hits: wall}
    if: other.side != side
    do: [{target: other, rename: Blue, recolor: "#2aa8ff", assign: {side: side}}, {remove: true}]
  - when: {ball: Green, hits: wall}
    if: other.side != side
    do: [{target: other, rename: Green, recolor: "#22d67b", assign: {side: side}}, {remove: true}]
  - when: {ball: Gold, hits: wall}
    if: other.side != side
    do: [{target: other, rename: Gold, recolor: "#ffc02e", assign: {side: side}}, {remove: true}]
  # On its own land, a ball now and then becomes two.
  - when: {hits: wall}
    if: [other.side == side, balls < 200]
    chance: 0.03
    do: {split: {keep_size: true}}
  - {when: {time: 30}, do: {remove: true, show: {text: "{winner} wins!", seconds: 9}, end: 2}}

contest: walls.*
look: {theme: midnight, trails: 0.06}
camera: {center: [510, 300], margin: 0.02}
texts:
  - {text: "Most land in {countdown} s", stop: 30}
  - {board: 4, text: "{name} {value}", at: [0.5, 0.245], size: 42, width: 800, bar: {of: value, full: 289}}
ending: {speed: 1, zoom: 1}
sound: {impacts: balls, pitch: place, instrument: marimba, gap: 0.05}
record: {size: vertical, sound: true}
