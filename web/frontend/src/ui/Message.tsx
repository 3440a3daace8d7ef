// Plain text from the server, in which code stands between backticks. It is never parsed as HTML.

export function Message({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return (
    <span class="message" dir="auto">
      {parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </span>
  );
}
