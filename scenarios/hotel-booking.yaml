name: hotel-booking
description: A guest and a hotel haggle over a room.
label: echoing
task: A guest and a hotel in {city} discuss a room for {nights} nights.
turnLimit: 12
agents:
  - name: Guest
    role: customer
    goal: Get yourself a room with {wish}, for as little as you can.
    private: You can pay at most ${budget} a night.
  - name: Hotel
    role: hotel booking agent
    goal: Sell a room at the best rate that you can get.
    private: The list rate is $240 a night, and you must not go below ${floor}.
completion:
  kind: deal
  priceOf: one night
  buyer: { agent: Guest, limit: "{budget}" }
  seller: { agent: Hotel, limit: "{floor}" }
values:
  city: [Lisbon, Kyoto, Denver, Nairobi, Oslo]
  wish: [a quiet position, breakfast, a desk and fast internet, space for a cot]
  nights: { min: 2, max: 6 }
  budget: { min: 165, max: 215 }
  floor: { min: 110, max: 160 }
