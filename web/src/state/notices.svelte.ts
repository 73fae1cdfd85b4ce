// Short messages that float over the screen. Any module can call `notices.show` or `showError`, and the `Notices`
// component draws them.
import { errorSentence } from '../util/format';

const SHOWN_MS = 8000;

export interface Notice {
  text: string;
  action?: { label: string; run: () => unknown };
  /** Whether the notice stays until the user closes it. Otherwise it is temporary. */
  staysOpen?: boolean;
}

class Notices {
  shown: Notice[] = $state.raw([]);

  /** The new notice replaces any temporary notice, and any notice with the same text. */
  show(notice: Notice): void {
    this.shown = [...this.shown.filter((other) => other.staysOpen && other.text !== notice.text), notice];
    if (!notice.staysOpen) setTimeout(() => this.close(notice), SHOWN_MS);
  }

  close(notice: Notice): void {
    this.shown = this.shown.filter((other) => other !== notice);
  }
}

export const notices = new Notices();

export function cannotOpenMessage(name: string, error: unknown): string {
  return `Could not open ${name}. ${errorSentence(error)}`;
}

export function showError(error: unknown): void {
  notices.show({ text: errorSentence(error), staysOpen: true });
}
