import { expect, test } from "vitest";
import { Masker } from "@/lib/mask/masker";
import { maskTelemetry } from "@/lib/otlp/mask";

const newMasker = (key = "a") => new Masker(Buffer.from(key));
const untagged = (text) => text.replace(/ [a-z]{13}\]/g, "]");
const TAIL = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

test.each([
  ["git@janedoe.dev, case 0123/415-867-5309", "[email], case 0123/[phone]"],
  ["Write to 'ann.o'neil+x@mail.example.co.uk'.", "Write to '[email]'."],
  ["请联系ann@example.com谢谢", "请联系[email]谢谢"],
  [String.raw`{"a": "Hi\nann@example.com"}`, String.raw`{"a": "Hi\n[email]"}`],
  ["?to=ann%40example.com&x=1", "?to=[email]&x=1"],
  ["(415) 555-2671, 415.555.2671 or 1-800-555-0199", "[phone], [phone] or [phone]"],
  ["Ann (415-555-2671) is in", "Ann ([phone]) is in"],
  ["+44 20 7946 0958 24 hours a day", "[phone] 24 hours a day"],
  ["id: sms_+14155552671", "id: sms_[phone]"],
  ["+14155552671 +1 (555) 123-4567", "[phone] [phone]"],
  ["Ring 020 7946 0958 or 06 12 34 56 78.", "Ring [phone] or [phone]."],
  ["My phone number is 4155552671.", "My phone number is [phone]."],
  ["4111 1111 1111 1111 12/27", "[card] 12/27"],
  ["Use 5555-5555-5555-4444, 3782 822463 10005 or 4242424242424242.", "Use [card], [card] or [card]."],
  [`KEY=sk-proj-${TAIL}.`, "KEY=[key]."],
  [`https://x.example/ghp_${TAIL}`, "https://x.example/[key]"],
  [`Authorization: Bearer ${TAIL}`, "Authorization: Bearer [key]"],
  [`{"api_key": "${TAIL}"}`, '{"api_key": "[key]"}'],
  ["4111\u00a01111\u00a01111\u00a01111\u00a0or 415–867–5309", "[card]\u00a0or [phone]"],
  ["415-867-5309–415-867-5310", "[phone]–[phone]"],
  ["（０９０－１２３４－５６７８）、bob＠acme.com！", "（[phone]）、[email]！"],
  ["4111  1111  1111  1111, 4111 - 1111 - 1111 - 1111, no.6011111111111117", "[card], [card], no.[card]"],
  ["My card number is 4111 1111 1111 1112.", "My card number is [card]."],
  ["my number's 4158675309, mob 07911123456", "my number's [phone], mob [phone]"],
  ["我的手机是13812345678。Mi móvil es 612 34 56 78", "我的手机是[phone]。Mi móvil es [phone]"],
  ["030/12345678 oder 0049 171 2345678", "[phone] oder [phone]"],
  [`AZURE_OPENAI_KEY=${TAIL} and my token is ${TAIL}`, "AZURE_OPENAI_KEY=[key] and my token is [key]"],
])("%s is masked", (text, expected) => expect(untagged(newMasker().text(text))).toBe(expected));

test.each([
  "$1,234,567.89, 12 500 000 € and +1250000.50",
  "2024-05-17 10:30:00, 05-06-2024 10:30, 01.02.2024 and 1715941800000",
  "Bids: 100 200 300 400 500 600, or 1200-1500",
  "0.4111111111111111 and 4111 1111 1111 1112",
  "Order 4242424242424242, order #415-555-2671, item 4155552671, credit_card_4196779",
  "550e8400-e29b-41d4-a716-446655440000 at 192.168.100.200, ISBN 978-0-306-40615-7",
  "icon@2x.png, react@18.2.0, @ann, task-based-evaluation-of-agents",
  "api_key=os.environ.OPENAI_API_KEY",
  "The smartphone is 800–1000 dollars, portable 1200-1500, 手机的价格是1999-2999元",
  "git@github.com:acme/app.git, or call me at 10.30-11.45",
  "1200–1500\u00a0€ on 01/02/2024，the card is $1200 1300 1400 1500, case 012/2024",
  `CACHE_KEY=settings.DEFAULT_CACHE, the next token is ${TAIL}`,
])("%s is left alone", (text) => expect(newMasker().text(text)).toBe(text));

test("a field's name says what a bare number is", () => {
  const masked = newMasker().value({ phone: 4155552671, userId: 4242424242424242, "ann@example.com": [1.5, null] });
  expect(untagged(JSON.stringify(masked))).toBe('{"phone":"[phone]","userId":4242424242424242,"[email]":[1.5,null]}');
});

test("a placeholder is the same for one value under one key, and differs otherwise", () => {
  const [masker, text] = [newMasker(), "ann@example.com"];
  expect(masker.text(text)).toBe(newMasker().text(text));
  expect(new Set([masker.text(text), masker.text("bob@example.com"), newMasker("b").text(text)]).size).toBe(3);
  expect(masker.text(masker.text(text))).toBe(newMasker().text(text));
  expect(masker.summary()).toBe("Masked 4 emails, 0 phone numbers, 0 card numbers and 0 API keys.");
});

test("a span keeps its ids, and its JSON stays JSON", () => {
  const stringValue = String.raw`{"to":"ann\u0040example.com","card":4242424242424242}`;
  const attributes = [
    { key: "input", value: { stringValue } },
    { key: "user.phone", value: { stringValue: "4155552671" } },
  ];
  const span = maskTelemetry(newMasker(), { spanId: "4242424242424242", attributes });
  expect(span.spanId).toBe("4242424242424242");
  expect(span.attributes.map(({ value }) => untagged(value.stringValue))).toEqual([
    '{"to":"[email]","card":"[card]"}',
    "[phone]",
  ]);
});
