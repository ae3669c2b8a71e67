/** Kinds of wording that are plain on the surface. Most know only English. */
export const WORDING = {
  question: /[?？؟](?!\w)/,
  offer: /[$€£¥] ?\d|\b(?:i|we)(?: can| could|['’]d| would)? (?:offer|propose|suggest)\b|\b(?:how about|my offer)\b/i,
  request:
    /\b(?:(?:can|could|would|will) you (?!like)|please (?!let|feel|don)|i(?: would|['’]d) like\b|i (?:need|want)\b)/i,
  closing:
    /\b(?:good ?bye|bye|take care|anything else|you['’]re welcome|safe travels|have an? (?:great|good|nice|wonderful) (?:day|night|one|evening|trip|stay|week\w*)|that['’]s all|thanks? (?:you )?again)\b/i,
  agreement:
    /\b(?:(?:i|we) (?:\w+ly )?(?:agree|accept|concur)|agreed|sounds (?:good|great)|you(?:['’]re| are) (?:\w+ly )?(?:right|correct))\b/i,
  apology: /\b(?:sorry|apologi[sz]e|unfortunately|unable to|(?:i|we) (?:cannot|can['’]t))\b/i,
  help: /\b(?:would you like|let me know|feel free|(?:can|may) i (?:help|assist)|i(?: can|['’]ll| will) (?:help|assist)|(?:here|happy|glad) to (?:help|assist))\b/i,
  order: /\byou(?: (?:must|have to|need to|will not|are not allowed)|['’]d better)\b/i,
  toolCall: /<\/?(?:tool_call|function_call|invoke)\b|[{,]\s*"\w+"\s*:\s*["\d[{]/,
};
