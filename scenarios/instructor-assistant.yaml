name: instructor-assistant
description: An instructor who knows the method directs an assistant who has the figures.
label: role_flip
task: >-
  An instructor and an assistant work out {job.what}, for {client}. The instructor gives one instruction at a time. The
  assistant carries it out and reports back.
turnLimit: 7
agents:
  - name: Instructor
    role: instructor
    goal: Tell the assistant each step in turn, and check what comes back. Leave the sums to the assistant.
    private: "The steps are: {job.steps}"
  - name: Assistant
    role: assistant
    goal: Carry out each instruction, and report what you got.
    private: "{job.figures}"
completion:
  kind: figures
  figures: [{ agent: Instructor, correct: "{job.answer}" }]
values:
  client: [a school, a charity, a sports club, a library]
  job:
    - what: the cost of a new floor
      steps: find the room's area, multiply it by the price of a square metre, and add the fitting fee.
      figures: The room is 6 by 4 metres. A square metre costs $20. Fitting costs $150.
      answer: 630
    - what: the profit from a concert
      steps: add up the tickets sold, multiply by the price of a ticket, and take away the hall's rent.
      figures: 70 tickets were sold online and 50 at the door. A ticket costs $8. The hall's rent is $300.
      answer: 660
    - what: the cost of a day trip
      steps: add up the travellers, multiply by the entry fee, and add the hire of the coach.
      figures: 32 children and 4 adults are going. Entry costs $5 each. The coach costs $240.
      answer: 420
    - what: a cleaner's pay for a month
      steps: find the hours worked in the month, multiply by the hourly rate, and take away the advance.
      figures: She worked 15 hours a week for 4 weeks. The rate is $18 an hour. She had an advance of $200.
      answer: 880
