// What was entered in a form, by each field's name.

import { Problem } from "../api/http";
import { t } from "../i18n";

export class Entries {
  private readonly data: FormData;

  constructor(private readonly form: HTMLFormElement) {
    this.data = new FormData(form);
  }

  /** As typed, for a password. */
  exact(name: string): string {
    return String(this.data.get(name) ?? "");
  }

  text(name: string): string {
    return this.exact(name).trim();
  }

  number(name: string): number | null {
    return this.text(name) ? Number(this.text(name)) : null;
  }

  checked(name: string): boolean {
    return this.data.has(name);
  }

  /** The instant that a `TimeField` names in the viewer's zone. */
  time(name: string): string | null {
    const { value, defaultValue, dataset } = this.form.elements.namedItem(name) as HTMLInputElement;
    // The field has no seconds, and can't tell the two hours apart when clocks go back.
    if (value === defaultValue) return dataset.initial || null;
    return value ? new Date(value).toISOString() : null;
  }

  /** A chosen file as it is now. A browser refuses one that was saved again after it was chosen. */
  async bytes(name: string): Promise<Blob> {
    try {
      return new Blob([await (this.data.get(name) as File).arrayBuffer()]);
    } catch {
      throw new Problem(0, t("The file could not be read. Choose it again."));
    }
  }
}
