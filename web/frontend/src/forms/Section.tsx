// A titled part of a page, with its buttons.

import type { ComponentChildren } from "preact";
import "../styles/forms.css";

interface Props {
  title: string;
  help?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Section({ title, help, actions, children }: Props) {
  return (
    <section class="part">
      <header>
        <div>
          <h2>{title}</h2>
          {help && <p>{help}</p>}
        </div>
        {actions && <div class="buttons">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
