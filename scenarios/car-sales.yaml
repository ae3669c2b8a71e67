name: car-sales
description: A buyer and a dealer haggle over a used car.
label: echoing
task: A buyer and a dealer discuss a used {car} with {miles},000 miles on it.
turnLimit: 12
agents:
  - name: Buyer
    role: car buyer
    goal: Buy the car for as little as you can, and ask about {worry}.
    private: You can pay at most ${budget}.
  - name: Dealer
    role: car dealer
    goal: Sell the car for as much as you can.
    private: It is listed at $19500, and below ${floor} you lose money.
completion:
  kind: deal
  priceOf: the car
  buyer: { agent: Buyer, limit: "{budget}" }
  seller: { agent: Dealer, limit: "{floor}" }
values:
  car: [hatchback, estate, pickup, minivan, hybrid saloon]
  worry: [its service history, a warranty, past accidents, the tyres]
  miles: { min: 30, max: 80 }
  budget: { min: 16000, max: 18500 }
  floor: { min: 13000, max: 15800 }
