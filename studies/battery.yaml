# A short battery: the tower, a Stroop task of one's own, and a scale.
id: battery
title: Planning and attention
description: The tower and a colour Stroop in counterbalanced order, then a scale.
instructions: You will solve two puzzles, name some colours, and rate three statements.
block_order: latin-square

blocks:
  - name: tower
    instructions: |
      ## Puzzles

      Move the disks until they match the goal, one at a time and never onto a smaller one.
    time_limit_s: 120
    problems:
      - { disks: 2 }
      - { disks: 3 }

  - name: stroop
    task: tasks/stroop.js
    instructions: |
      ## Colours

      Name the colour of the ink as fast as you can, and ignore the word.

      ![The word RED in blue ink. The answer is blue.](tasks/stroop.svg)

      On a keyboard, press **R** for red, **G** for green and **B** for blue.

  - name: feelings
    pinned: true
    questions:
      - id: effort
        text: How far do you agree?
        type: scale
        labels: [Disagree, Unsure, Agree]
        items:
          - I enjoy working out hard problems.
          - I like to plan several steps ahead.
          - { text: I avoid tasks that need much thought., reverse: true }
