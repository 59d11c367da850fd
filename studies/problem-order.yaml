# Ascending against random order, with a confidence rating. The design follows Welsh and Huizinga
# (2005), who gave one group their problems from short to long and another at random, and then asked
# for each person's strategy. The problems and the wording are our own.
id: problem-order
title: Disk puzzles
description: Does it help to meet the problems from easy to hard?

consent: |
  You will solve six short puzzles and answer a few questions. It takes about 10 minutes.
  We record your moves, your answers and their timing. You can stop at any time.

# Replace these with your recruiter's codes.
recruiter: { type: open, completion_code: ORDER-DONE, screened_out_code: ORDER-SCREENED }

primary_outcome: optimal_rate
exclude_if:
  - { flag: failed_attention }

conditions:
  - name: ascending
  - name: random
    blocks:
      test: { order: shuffled }

blocks:
  - name: screening
    questions:
      - { id: age, text: How old are you?, type: integer, min: 0, max: 120, eligible: { min: 18 } }

  - name: test
    allow_give_up: true
    questions_after_trial:
      - id: confidence
        text: How sure are you that you used the fewest moves possible?
        type: rating
        min: 1
        max: 7
        labels: [Not at all sure, Completely sure]
    # Generated problems come from the shortest to the longest.
    problems: [{ generate: { disks: 4, count: 6, min_moves: 3, max_moves: 11 } }]

  - name: strategy
    questions:
      - id: planning
        text: How well does each statement describe the way you played?
        type: scale
        labels: [Not at all, A little, Fairly well, Very well]
        items:
          - I worked out several moves before I made the first.
          - { text: I tried moves to see what would happen., reverse: true }
          - { text: 'To show that you are reading, choose "A little".', expect: A little }
          - I broke each puzzle into smaller goals.
      - id: methods
        text: Which of these did you do?
        type: multi-select
        required: false
        choices:
          - I got the largest disk into place first.
          - I built small towers out of the way.
          - I repeated a pattern of moves.
      - id: report
        text: In your own words, how did you go about the puzzles?
        required: false

debrief: |
  Some people met the puzzles from easy to hard, and others in a random order. We want to know
  whether the order changes how well people solve them, and how well they judge their own solutions.
