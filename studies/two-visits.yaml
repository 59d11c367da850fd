# An adaptive assessment, repeated a week later on a matched set of problems.
# The last screen of the first visit gives each person a link of their own to come back with.
id: two-visits
title: How far can you plan?
description: A staircase on the length of the shortest solution, with a retest.

primary_outcome: level_reached
show_minimum: true
move_limit: 2x
allow_give_up: true

blocks:
  - name: practice
    practice: true
    problems:
      - { start: AA, goal: BB }

  - name: adaptive
    instructions: |
      ## Six puzzles

      Solve each in **the fewest moves**. When you do, the next is longer; otherwise it is shorter.
    pass: optimal
    order: shuffled
    staircase: { start: 5, trials: 6, levels: [3, 5, 7, 9, 11] }
    problems:
      # Five problems a level, so that nobody meets one twice. Each visit takes the next of the two forms.
      - generate: { disks: 4, count: 5, min_moves: 3, max_moves: 3, forms: 2 }
      - generate: { disks: 4, count: 5, min_moves: 5, max_moves: 5, forms: 2 }
      - generate: { disks: 4, count: 5, min_moves: 7, max_moves: 7, forms: 2 }
      - generate: { disks: 4, count: 5, min_moves: 9, max_moves: 9, forms: 2 }
      - generate: { disks: 4, count: 5, min_moves: 11, max_moves: 11, forms: 2 }

visits:
  - { name: test, blocks: [practice, adaptive] }
  - { name: retest, blocks: [adaptive], after_days: 6.5, within_days: 7 }
