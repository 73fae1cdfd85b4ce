// The presets, and the user's own rule sets as rule files.
import { SvelteMap } from 'svelte/reactivity';
import { ask } from '../engine/ask';
import type { Reply, StatedRules } from '../engine/types';
import { notices } from './notices.svelte';
import { Serial } from './serial';
import { Shelf, freshId } from './shelf.svelte';

interface OwnRules {
  name: string;
  toml: string;
  isDeleted: boolean;
}

export interface RuleSet {
  /** For a preset, the `rules` of a request, such as `yatzy`. */
  id: string;
  name: string;
  description?: string | null;
  stated: StatedRules;
}

/** The latest change to a set, and its rule file before and after the run of changes to that one key. */
interface LastChange {
  id: string;
  key: string;
  before: string | null | undefined;
  after: string;
}

class RuleSets extends Shelf<OwnRules> {
  #presets: RuleSet[] = $state.raw([]);
  #presetsLoaded: Promise<void> | undefined;
  readonly own: RuleSet[] = $derived(
    [...this.items]
      .filter(([, it]) => !it.isDeleted)
      .map(([id, { name, toml }]) => ({ id, name, stated: { rules_toml: toml } })),
  );
  readonly deleted = $derived([...this.items].filter(([, it]) => it.isDeleted));
  /** A new set, which is stored with its first change. */
  draft: RuleSet | undefined = $state.raw();
  readonly all = $derived([
    ...this.presets,
    ...this.own,
    ...(this.draft && !this.items.has(this.draft.id) ? [this.draft] : []),
  ]);
  /** The id of the set that the lessons are about. */
  studied = $state('');
  readonly #changes = new Serial();
  #lastChange: LastChange | undefined;
  /** By a preset's name or a rule file's text. */
  readonly #keys = new SvelteMap<string, string>();
  readonly #askedKeys: Record<string, boolean> = Object.create(null);

  constructor() {
    super('rules', { version: 1, isItem: (it) => typeof it.name === 'string' && typeof it.toml === 'string' });
  }

  /** They are asked for when they are first wanted, so that the first advice does not wait for them. */
  get presets(): RuleSet[] {
    void this.#loadPresetsOnce();
    return this.#presets;
  }

  #loadPresetsOnce(): Promise<void> {
    return (this.#presetsLoaded ??= this.#loadPresets());
  }

  async #loadPresets(): Promise<void> {
    const { presets } = await ask('form', {});
    for (const { rules, rules_key } of presets) this.#keys.set(rules, rules_key);
    this.#presets = presets.map(({ rules, name, description }) => ({
      id: rules,
      name,
      description,
      stated: { rules },
    }));
    // Stored house rules may be named with a preset's id. Setting the name again has the engine add "(house rules)".
    for (const set of this.own.filter(({ name }) => presets.some(({ rules }) => rules === name))) {
      void this.set(set, 'name', set.name).catch(() => {});
    }
  }

  /** Equal for sets that play alike. It is asked for when it is first wanted, and is missing until the answer comes. */
  keyOf({ stated }: RuleSet): string | undefined {
    const text = stated.rules ?? stated.rules_toml ?? '';
    if (!this.#keys.has(text) && !this.#askedKeys[text]) {
      this.#askedKeys[text] = true;
      void ask('form', stated).then(({ rules_key }) => this.#keys.set(text, rules_key));
    }
    return this.#keys.get(text);
  }

  /** Adds the rule file of a backup, unless that set is here. Returns whether it did. */
  async restore(rules_toml: string): Promise<boolean> {
    const { rules, rules_key } = await ask('form', { rules_toml });
    await this.#loadPresetsOnce();
    // A set whose name was taken has been given a number.
    const isTaken = this.all.some(({ name }) => name === rules);
    for (const { stated } of this.own.filter(({ name }) => isTaken && name.replace(rules, '').match(/^( \d+)?$/))) {
      if ((await ask('form', stated)).rules_key === rules_key) return false;
    }
    await this.add({ rules_toml }, rules);
    return true;
  }

  /** Keeps these rules as a new set. Returns its id. */
  async add(stated: StatedRules, wanted: string): Promise<string> {
    const id = freshId();
    await this.#save(id, undefined, await this.#named(stated, wanted));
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
  async #named(stated: StatedRules, wanted: string): Promise<Reply<'form'>> {
    await this.#loadPresetsOnce();
    let name = wanted;
    for (let number = 2; this.all.some((it) => it.name === name); number++) name = `${wanted} ${number}`;
    return ask('form', { ...stated, change: `name=${name}` });
  }

  /**
   * Each change builds on the last, however fast they come. A change to the same key replaces the last one, so that a
   * box which is taken off and put back is as it was. `stated` counts only for a draft.
   */
  set({ id, stated }: RuleSet, key: string, value: string): Promise<void> {
    return this.#changes.add(async () => {
      const toml = this.items.get(id)?.toml;
      const last = this.#lastChange;
      const isSameRun = last?.id === id && last.key === key && last.after === toml;
      const before = isSameRun ? last.before : (toml ?? stated.rules_toml);
      const form = await ask('form', { rules_toml: before, change: `${key}=${value}` });
      if (key === 'name' && this.all.some((it) => it.id !== id && it.name === form.rules)) {
        throw new Error('other rules have that name; choose another');
      }
      if (!(await this.#save(id, toml, form))) throw new Error('another tab has changed these rules; try again');
      this.#lastChange = { id, key, before, after: form.toml };
    });
  }

  /** Stores a form, unless the set is no longer the `base` rule file that it was made from. */
  async #save(id: string, base: string | undefined, { rules, toml }: Reply<'form'>): Promise<boolean> {
    const isSaved = await this.change(id, (old) =>
      old?.toml === base ? { name: rules, toml, isDeleted: false } : undefined,
    );
    if (this.draft?.id === id) this.draft = undefined;
    return isSaved;
  }

  async delete(id: string): Promise<void> {
    if (!(await this.#changes.add(() => this.change(id, (item) => item && { ...item, isDeleted: true })))) return;
    notices.show({ text: 'The rules are deleted.', action: { label: 'Undo', run: () => this.undelete(id) } });
  }

  /** If another set has taken the name meanwhile, this one gets a number. */
  undelete(id: string): Promise<void> {
    return this.#changes.add(async () => {
      const item = this.items.get(id);
      if (item?.isDeleted) await this.#save(id, item.toml, await this.#named({ rules_toml: item.toml }, item.name));
    });
  }
}

export const ruleSets = new RuleSets();
