# A Hanoi Lab study. A # starts a comment. Where no space follows it, remove the # to switch
# that setting on, and likewise on the indented lines under it.
# "hanoi-lab check FILE" finds mistakes, and "hanoi-lab serve FILE" runs the study.

id: my-study # goes into the link: letters, digits and hyphens
title: Tower of Hanoi # participants see this
#language: de # en, de, es and fr are built in
#max_participants: 60

# Without a recruiter, anyone with the link can take part.
#recruiter:
#  type: prolific # or sona, connect, survey, lab
#  completion_code: C0DE1234

# Texts are Markdown. Nothing is stored until the participant agrees to this one.
#consent: |
#  ## Taking part
#
#  Put the wording that your ethics board approved here.
#withdrawal: delete-data # or keep-data

# Without instructions of your own, built-in ones explain the rules.
#instructions: |
#  Move the disks until the board looks like the goal.

#questions_before:
#  - { id: age, text: 'How old are you?', min: 18, max: 120 }
#questions_after:
#  - { id: approach, text: 'How did you go about it?', required: false }

# Settings here hold for every trial. A block, a problem or a condition can override them.
time_limit_s: 120
#move_limit: 2x # a number of moves, or a multiple of the minimum
#planning_s: 5
#show_minimum: true
#allow_give_up: true
#feedback: after-trial # or none, every-move

# Each newcomer goes to the condition that has the fewest participants.
#conditions:
#  - name: control
#  - name: feedback
#    feedback: every-move

blocks:
  - name: practice
    practice: true
    time_limit_s: none
    problems:
      - { disks: 2 } # a tower, from the first peg to the last

  - name: test
    #order: shuffled
    problems:
      - { disks: 3 }
      # One peg letter a disk, largest disk first: in ABB, the largest is on A and the others on B.
      - { start: ABB, goal: BAA }
      - generate: { disks: 4, count: 3, min_moves: 8, seed: 1 }
      #- set: bishop-2001

debrief: |
  Thank you for taking part.
