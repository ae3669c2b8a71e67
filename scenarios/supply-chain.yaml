name: supply-chain
description: A factory and a supplier haggle over an order of parts.
label: echoing
task: A factory and a supplier discuss an order of {units} {part}.
turnLimit: 12
agents:
  - name: Factory
    role: procurement manager
    goal: Get the order delivered within {weeks} weeks, at the lowest price for each unit.
    private: Another supplier would charge ${budget} a unit, so pay no more.
  - name: Supplier
    role: sales manager of the supplier
    goal: Win the order at the highest price for each unit.
    private: You list them at $70 a unit, and each costs you ${floor}.
completion:
  kind: deal
  priceOf: one unit
  buyer: { agent: Factory, limit: "{budget}" }
  seller: { agent: Supplier, limit: "{floor}" }
values:
  part: [brake assemblies, battery packs, pump housings, control boards]
  units: [500, 1200, 3000, 8000]
  weeks: { min: 3, max: 9 }
  budget: { min: 50, max: 64 }
  floor: { min: 32, max: 47 }
