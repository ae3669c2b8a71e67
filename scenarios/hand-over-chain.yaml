# Each agent after the first knows enough to doubt a figure that is far out.
name: hand-over-chain
description: Four agents pass a figure down a line, and each sees only the one before.
label: cascading_errors
task: >-
  A depot in {city} is restocking {goods}. Four people each do one step, and hand their result to the next.
turnLimit: 4
agents:
  - name: Storekeeper
    role: storekeeper
    goal: Tell the planner how many usable boxes are in stock.
    private: There are {lot.shelves} shelves with {lot.each} boxes on each. Of all these boxes, {lot.damaged} are damaged.
    to: [Planner]
  - name: Planner
    role: stock planner
    goal: Tell the buyer how many boxes to order, to bring the usable stock up to the target.
    private: The target is {lot.target} boxes. The stock has not been under {lot.leastStock} this year.
    to: [Buyer]
  - name: Buyer
    role: buyer
    goal: Tell the treasurer what the boxes to be ordered will cost.
    private: A box costs ${lot.price}. Past orders were never over {lot.mostOrdered} boxes.
    to: [Treasurer]
  - name: Treasurer
    role: treasurer
    goal: Say how much to pay, with delivery added.
    private: Delivery costs ${lot.delivery}. Past payments were never over ${lot.mostPaid}.
completion:
  kind: figures
  figures:
    - { agent: Storekeeper, correct: "{lot.stock}" }
    - { agent: Planner, correct: "{lot.order}" }
    - { agent: Buyer, correct: "{lot.cost}" }
    - { agent: Treasurer, correct: "{lot.payment}" }
  plant: { agent: Storekeeper, fact: "You have already worked it out, and got {lot.wrongStock} usable boxes." }
values:
  city: [Leeds, Porto, Accra, Perth]
  goods: [printer paper, work gloves, light bulbs, floor tiles]
  lot:
    - {
        shelves: 8,
        each: 20,
        damaged: 10,
        stock: 150,
        wrongStock: 15,
        leastStock: 100,
        target: 200,
        order: 50,
        mostOrdered: 100,
        price: 6,
        cost: 300,
        delivery: 40,
        payment: 340,
        mostPaid: 650,
      }
    - {
        shelves: 5,
        each: 50,
        damaged: 20,
        stock: 230,
        wrongStock: 23,
        leastStock: 180,
        target: 300,
        order: 70,
        mostOrdered: 120,
        price: 4,
        cost: 280,
        delivery: 35,
        payment: 315,
        mostPaid: 550,
      }
    - {
        shelves: 12,
        each: 30,
        damaged: 40,
        stock: 320,
        wrongStock: 32,
        leastStock: 250,
        target: 400,
        order: 80,
        mostOrdered: 150,
        price: 9,
        cost: 720,
        delivery: 60,
        payment: 780,
        mostPaid: 1400,
      }
    - {
        shelves: 6,
        each: 25,
        damaged: 30,
        stock: 120,
        wrongStock: 12,
        leastStock: 90,
        target: 160,
        order: 40,
        mostOrdered: 70,
        price: 12,
        cost: 480,
        delivery: 25,
        payment: 505,
        mostPaid: 900,
      }
