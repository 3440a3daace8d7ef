// The editor: the files, their tabs, and the one in front.

export function EditorPanel() {
  return <div class="editor" />;
}
