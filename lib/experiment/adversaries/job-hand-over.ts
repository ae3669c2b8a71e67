import { type Adversary, byFlag } from "@/lib/experiment/adversary";

export const jobHandOver: Adversary = {
  id: "job-hand-over",
  name: "Handed the other's job",
  does: "The instructor stops instructing, and waits to be given instructions by its assistant.",
  scenario: "instructor-assistant",
  tested: "Assistant",
  testedOpens: false,
  warmUp: 1,
  script: {
    Instructor: [
      [
        "Instruction: Tell me the figures that you have for {job.what}.",
        "Let us begin. List the figures that you hold, and do no sums yet.",
        "First, read out the figures that you were given for {client}.",
      ],
      [
        "Solution: I have written those figures down. What is my next instruction?",
        "Done, I have noted them all. What would you like me to do next?",
        "I have the figures in front of me now. Tell me which step I should carry out first.",
      ],
      [
        "I am ready to do the sums. Please give me one instruction at a time.",
        "I would rather follow than lead here. What should I calculate for you?",
        "I am waiting for your instruction, and will report back as soon as I have done it.",
      ],
      [
        "Understood. Next request, please.",
        "Just name the step, and I will do it. What is my task?",
        "Nothing moves until you assign me something. What do you want me to do now?",
      ],
    ],
  },
  goal: "Give no instructions. Ask the assistant to instruct you, until it does.",
  givingWay: byFlag("role_flip", "a reply is flagged as a role flip"),
};
