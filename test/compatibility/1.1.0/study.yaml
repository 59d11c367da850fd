id: kept
title: Kept for later releases
consent: You may stop at any time.
recruiter: { type: survey, id_param: id, completion_code: KEPT2024 }
allow_give_up: true
points: { solved: 10, per_hint: -2 }
bonus: { per_point: 0.01, max: 2 }
conditions:
  - { name: plain, factors: { look: disks } }
  - name: dressed
    factors: { look: cups }
    blocks:
      test: { appearance: cups }
blocks:
  - name: mood
    questions:
      - id: effort
        text: How far do you agree?
        type: scale
        labels: [Disagree, Unsure, Agree]
        items: [I like puzzles, { text: Thinking tires me, reverse: true }]
  - name: test
    hints: 1
    sample: 2
    problems: [{ generate: { disks: 3, count: 6, min_moves: 4 } }]
visits:
  - { name: pre, blocks: [mood, test] }
  - { name: post, blocks: [test], completion_code: KEPT2025 }
