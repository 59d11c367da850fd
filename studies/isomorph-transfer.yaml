# Transfer between isomorphs: does a puzzle whose picture shows its rules prepare people for one
# whose rules must be remembered? Each appearance is explained when a participant first meets it.
id: isomorph-transfer
title: Two puzzles
description: Training with cups or with oranges, then the same problems with monsters.

time_limit_s: 300
allow_give_up: true

conditions:
  - name: rules-shown
    blocks: { training: { appearance: cups } }
  - name: rules-remembered
    blocks: { training: { appearance: oranges } }

blocks:
  - name: training
    problems:
      - { start: AAA, goal: CCC }
      - { start: ABC, goal: CAB }

  - name: transfer
    appearance: monsters
    problems:
      - { start: AAA, goal: CCC }
      - { start: ABC, goal: CAB }
