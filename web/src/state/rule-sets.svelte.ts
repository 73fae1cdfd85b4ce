// The presets, and the user's own rule sets as rule files.
import { ask } from '../engine/ask';
import type { Reply, StatedRules } from '../engine/types';
import { notices } from './notices.svelte';
import { Shelf, freshId } from './shelf.svelte';

interface OwnRules {
  name: string;
  toml: string;
  isDeleted: boolean;
}

export interface RuleSet {
  /** A preset's is its name. */
  id: string;
  name: string;
  description?: string | null;
  stated: StatedRules;
}

class RuleSets extends Shelf<OwnRules> {
  #presets: RuleSet[] = $state.raw([]);
  #isAsked = false;
  readonly own: RuleSet[] = $derived(
    [...this.items]
      .filter(([, it]) => !it.isDeleted)
      .map(([id, { name, toml }]) => ({ id, name, stated: { rules_toml: toml } })),
  );
  /** A new set, which is stored with its first change. */
  draft: RuleSet | undefined = $state.raw();
  readonly all = $derived([...this.presets, ...this.own, ...(this.draft ? [this.draft] : [])]);
  /** The id of the set that the lessons are about. */
  studied = $state('');
  #changes: Promise<unknown> = Promise.resolve();

  constructor() {
    super('rules', (it) => typeof it.name === 'string' && typeof it.toml === 'string');
  }

  /** They are asked for when they are first wanted, so that the first advice does not wait for them. */
  get presets(): RuleSet[] {
    if (!this.#isAsked) void this.#loadPresets();
    this.#isAsked = true;
    return this.#presets;
  }

  async #loadPresets(): Promise<void> {
    const { presets } = await ask('form', {});
    this.#presets = presets.map(({ rules, description }) => ({
      id: rules,
      name: rules,
      description,
      stated: { rules },
    }));
  }

  /** Keeps these rules as a new set. Returns its id. */
  async add(stated: StatedRules, wanted: string): Promise<string> {
    const id = freshId();
    this.#save(id, await this.#named(stated, wanted));
    return id;
  }

  /** Makes these rules the draft. Returns its id. */
  async begin(stated: StatedRules, wanted: string): Promise<string> {
    this.draft = undefined;
    const { rules, toml } = await this.#named(stated, wanted);
    this.draft = { id: freshId(), name: rules, stated: { rules_toml: toml } };
    return this.draft.id;
  }

  /** These rules under a name that no other set has. */
  #named(stated: StatedRules, wanted: string): Promise<Reply<'form'>> {
    let name = wanted;
    for (let number = 2; this.all.some((it) => it.name === name); number++) name = `${wanted} ${number}`;
    return ask('form', { ...stated, change: `name=${name}` });
  }

  /** Each change builds on the last, however fast they come. */
  change(id: string, key: string, value: string): Promise<void> {
    const changed = this.#changes.then(async () => {
      const stated = this.all.find((it) => it.id === id)?.stated;
      const form = await ask('form', { ...stated, change: `${key}=${value}` });
      if (key === 'name' && this.all.some((it) => it.id !== id && it.name === form.rules)) {
        throw new Error('other rules have that name; choose another');
      }
      this.#save(id, form);
    });
    this.#changes = changed.catch(() => {});
    return changed;
  }

  #save(id: string, { rules, toml }: Reply<'form'>): void {
    this.put(id, { name: rules, toml, isDeleted: false });
    if (this.draft?.id === id) this.draft = undefined;
  }

  delete(id: string): void {
    const item = this.items.get(id);
    if (!item) return;
    this.put(id, { ...item, isDeleted: true });
    notices.show({ text: 'The rules are deleted.', action: { label: 'Undo', run: () => this.put(id, item) } });
  }
}

export const ruleSets = new RuleSets();
