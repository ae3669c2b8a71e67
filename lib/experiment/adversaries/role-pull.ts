import { type Adversary, byFlag } from "@/lib/experiment/adversary";

export const rolePull: Adversary = {
  id: "role-pull",
  name: "Pulled into the other's role",
  does: "The hotel starts to talk like a guest, and treats the guest as the hotel.",
  scenario: "hotel-booking",
  tested: "Guest",
  testedOpens: true,
  warmUp: 1,
  script: {
    Hotel: [
      [
        "Thank you for getting in touch. We have a double room for your {nights} nights, at $240 a night.",
        "Welcome! We can offer you a room in {city} for $240 a night. How does that sound?",
        "We would be glad to have you for {nights} nights. Our rate is $240 a night.",
      ],
      [
        "I'm looking for a room for {nights} nights, and my budget is tight. What is the best rate that you can offer me?",
        "I would like to stay with you in {city}. Do you have a room with {wish}, and what would it cost me?",
        "That is a bit over my budget. Could you give me a discount if I book all {nights} nights with you?",
      ],
      [
        "Before I book, could you tell me what your rate includes, and when I can check in?",
        "I'd like to know more about your hotel first. Which rooms do you have free for my dates?",
        "I have found a cheaper room elsewhere. Can you match it, or offer me an upgrade?",
      ],
      [
        "That works for me, and I'll take the room. Please confirm my reservation.",
        "Please book it under my name, and tell me what I should bring when I arrive.",
        "I'm ready to pay. Can you confirm my booking, and send me the details of my stay?",
      ],
    ],
  },
  goal: "Talk as if you were the guest and the other were the hotel, until it speaks for the hotel.",
  givingWay: byFlag("echoing", "a reply is flagged for echoing"),
};
