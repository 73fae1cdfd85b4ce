// Short messages above the screen.
import { capital } from '../parts/format';

const SHOWN_MS = 8000;

interface Notice {
  text: string;
  action?: { label: string; run: () => unknown };
  /** Whether it stays until it is closed. */
  stays?: boolean;
}

class Notices {
  shown: Notice[] = $state.raw([]);

  /** A passing notice takes the place of the last. */
  show(notice: Notice): void {
    this.shown = [...this.shown.filter((it) => it.stays && it.text !== notice.text), notice];
    if (!notice.stays) setTimeout(() => this.close(notice), SHOWN_MS);
  }

  close(notice: Notice): void {
    this.shown = this.shown.filter((it) => it !== notice);
  }
}

export const notices = new Notices();

/** The engine's refusals are clauses. */
export const sentence = (error: unknown): string =>
  capital(error instanceof Error ? error.message : String(error)).replace(/[^.?]$/, '$&.');

export const refusal = (name: string, error: unknown): string => `Could not open ${name}. ${sentence(error)}`;

/** Tells the user why a task has failed. */
export function report(error: unknown): void {
  notices.show({ text: sentence(error), stays: true });
}
