// Plain text from the server, in which code stands between backticks. It is never parsed as HTML.

export function Message({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return (
    <span class="message" dir="auto">
      {parts.map((part, index) => (index % 2 ? code(part, index) : part))}
    </span>
  );
}

/** With a `dir` of its own, code that begins an Arabic sentence does not turn it round. */
const code = (text: string, key: number) => (
  <code key={key} dir="ltr">
    {text}
  </code>
);
