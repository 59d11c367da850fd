# Does an interruption cost more when it is filled with sums? People earn points for short
# solutions, may spend some on hints, and are paid a bonus.
id: interruptions-and-bonus
title: Puzzles for points
description: Blank against filled interruptions, with hints and a bonus.

recruiter:
  type: prolific
  completion_code: REPLACE1

consent: |
  You will solve a few puzzles, in about five minutes. We record your moves and their times.
  You can stop whenever you like.

points: { solved: 10, per_excess_move: -1, per_hint: -2 }
bonus: { per_point: 0.05, max: 1 }
hints: 2
time_limit_s: 120
primary_outcome: resumption_lag_ms

conditions:
  - name: blank
    interrupt: { after_moves: [4], duration_s: 5, task: blank }
  - name: sums
    interrupt: { after_moves: [4], duration_s: 5, task: arithmetic }

blocks:
  - name: watch
    demonstrate: true
    problems: [{ disks: 2 }]

  - name: test
    instructions: |
      Each puzzle that you solve earns **10 points**, less 1 for each move that was not needed and
      2 for each hint. A point adds 5 cents to your bonus.

      Now and then the puzzle is hidden for a few seconds. The clock waits.
    problems:
      - { disks: 3 }
      - { start: AAC, goal: CCC }
