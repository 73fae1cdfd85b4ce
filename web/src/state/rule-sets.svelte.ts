// The store of rule sets, `ruleSets`. It lists the engine's presets and the user's house rules, which are saved as rule
// files. The rules screen changes them, and `RulesPicker` offers them wherever a rule set is chosen.
import { SvelteMap } from 'svelte/reactivity';
import { ask } from '../engine/ask';
import type { Reply, StatedRules } from '../engine/types';
import { SerialQueue } from '../util/serial-queue';
import { notices } from './notices.svelte';
import { PersistentStore, randomId } from './persistent-store.svelte';

interface SavedRuleSet {
  name: string;
  toml: string;
  isDeleted: boolean;
}

export interface RuleSet {
  /** For a preset, this is its name in a request, such as `yatzy`. */
  id: string;
  name: string;
  description?: string | null;
  stated: StatedRules;
}

/** The preset's name, or the text of the rule file. */
export const rulesText = ({ stated }: RuleSet): string => stated.rules ?? stated.rules_toml ?? '';

/** The latest change to a set. `before` is the rule file before any consecutive changes to this `key`. */
interface LastChange {
  id: string;
  key: string;
  before: string | null | undefined;
  after: string;
}

class RuleSets extends PersistentStore<SavedRuleSet> {
  #presets: RuleSet[] = $state.raw([]);
  #presetsLoaded: Promise<void> | undefined;
  readonly houseRules: RuleSet[] = $derived(
    [...this.items]
      .filter(([, saved]) => !saved.isDeleted)
      .map(([id, { name, toml }]) => ({ id, name, stated: { rules_toml: toml } })),
  );
  readonly deleted = $derived([...this.items].filter(([, saved]) => saved.isDeleted));
  /** A new set that is not stored yet. Its first change stores it. */
  draft: RuleSet | undefined = $state.raw();
  readonly all = $derived([
    ...this.presets,
    ...this.houseRules,
    ...(this.draft && !this.items.has(this.draft.id) ? [this.draft] : []),
  ]);
  /** The id of the set that is selected on the learn screen. */
  learnScreenId = $state('');
  readonly #changes = new SerialQueue();
  #lastChange: LastChange | undefined;
  /** The `rules_key` of each set, by its `rulesText`. */
  readonly #rulesKeys = new SvelteMap<string, string>();
  readonly #rulesKeyRequests: Record<string, Promise<unknown>> = Object.create(null);

  constructor() {
    super('rules', { version: 1, isItem: (item) => typeof item.name === 'string' && typeof item.toml === 'string' });
  }

  /** The presets are loaded on first use, so that they do not delay the first advice. */
  get presets(): RuleSet[] {
    void this.#loadPresetsOnce();
    return this.#presets;
  }

  #loadPresetsOnce(): Promise<void> {
    this.#presetsLoaded ??= this.#loadPresets();
    return this.#presetsLoaded;
  }

  async #loadPresets(): Promise<void> {
    const { presets } = await ask('form', {});
    for (const { rules, rules_key } of presets) this.#rulesKeys.set(rules, rules_key);
    this.#presets = presets.map(({ rules, name, description }) => ({
      id: rules,
      name,
      description,
      stated: { rules },
    }));
    // Stored house rules may have a preset's id as their name. Setting it again makes the engine add "(house rules)".
    for (const set of this.houseRules.filter(({ name }) => presets.some(({ rules }) => rules === name))) {
      void this.setValue(set, 'name', set.name).catch(() => {});
    }
  }

  /**
   * Returns a key that is equal for sets that play the same. The first call requests it from the engine, and it is
   * `undefined` until the reply comes.
   */
  rulesKeyOf(set: RuleSet): string | undefined {
    void this.#loadRulesKeyOnce(set);
    return this.#rulesKeys.get(rulesText(set));
  }

  #loadRulesKeyOnce(set: RuleSet): Promise<unknown> | undefined {
    const text = rulesText(set);
    if (this.#rulesKeys.has(text)) return;
    this.#rulesKeyRequests[text] ??= ask('form', set.stated).then((form) => this.#rulesKeys.set(text, form.rules_key));
    return this.#rulesKeyRequests[text];
  }

  /** Waits until `all` has the presets, and `rulesKeyOf` has the key of each set that the engine accepts. */
  async loadAll(): Promise<void> {
    await Promise.allSettled([this.#loadPresetsOnce(), ...this.all.map((set) => this.#loadRulesKeyOnce(set))]);
  }

  /** Adds a rule file from a backup, unless the same set is already saved. Returns whether it was added. */
  async restore(rules_toml: string): Promise<boolean> {
    const { rules, rules_key } = await ask('form', { rules_toml });
    await this.#loadPresetsOnce();
    // If the name was taken at an earlier import, the set was saved with a number after its name.
    const isNameTaken = this.all.some(({ name }) => name === rules);
    const candidates = this.houseRules.filter(({ name }) => isNameTaken && /^( \d+)?$/.test(name.replace(rules, '')));
    for (const { stated } of candidates) {
      if ((await ask('form', stated)).rules_key === rules_key) return false;
    }
    await this.add({ rules_toml }, rules);
    return true;
  }

  /** Saves these rules as a new set, and returns its id. */
  async add(stated: StatedRules, wantedName: string): Promise<string> {
    const id = randomId();
    await this.#save(id, undefined, await this.#withUniqueName(stated, wantedName));
    return id;
  }

  /** Makes these rules the draft, and returns its id. */
  async startDraft(stated: StatedRules, wantedName: string): Promise<string> {
    this.draft = undefined;
    const { rules, toml } = await this.#withUniqueName(stated, wantedName);
    this.draft = { id: randomId(), name: rules, stated: { rules_toml: toml } };
    return this.draft.id;
  }

  /** Returns the form of these rules, with a number after the name if another set has it. */
  async #withUniqueName(stated: StatedRules, wantedName: string): Promise<Reply<'form'>> {
    await this.#loadPresetsOnce();
    let name = wantedName;
    for (let number = 2; this.all.some((set) => set.name === name); number++) name = `${wantedName} ${number}`;
    return ask('form', { ...stated, change: `name=${name}` });
  }

  /**
   * Sets one key of a rule set. Changes are queued, so each builds on the one before. A second change to the same key
   * replaces the first, so that removing a box and adding it again restores the original rules. `stated` is used only
   * for a draft, which has no stored rule file.
   */
  setValue({ id, stated }: RuleSet, key: string, value: string): Promise<void> {
    return this.#changes.add(async () => {
      const toml = this.items.get(id)?.toml;
      const last = this.#lastChange;
      const isSameKeyAgain = last?.id === id && last.key === key && last.after === toml;
      const before = isSameKeyAgain ? last.before : (toml ?? stated.rules_toml);
      const form = await ask('form', { rules_toml: before, change: `${key}=${value}` });
      if (key === 'name' && this.all.some((set) => set.id !== id && set.name === form.rules)) {
        throw new Error('other rules have that name; choose another');
      }
      if (!(await this.#save(id, toml, form))) throw new Error('another tab has changed these rules; try again');
      this.#lastChange = { id, key, before, after: form.toml };
    });
  }

  /** Saves a form only if the stored rule file is still `baseToml`, which it was made from. Returns whether it did. */
  async #save(id: string, baseToml: string | undefined, { rules, toml }: Reply<'form'>): Promise<boolean> {
    const isSaved = await this.change(id, (old) =>
      old?.toml === baseToml ? { name: rules, toml, isDeleted: false } : undefined,
    );
    if (this.draft?.id === id) this.draft = undefined;
    return isSaved;
  }

  async delete(id: string): Promise<void> {
    const markDeleted = () => this.change(id, (item) => item && { ...item, isDeleted: true });
    const isDeleted = await this.#changes.add(markDeleted);
    if (!isDeleted) return;
    notices.show({ text: 'The rules are deleted.', action: { label: 'Undo', run: () => this.undelete(id) } });
  }

  /** If another set has taken the name meanwhile, this one gets a number. */
  undelete(id: string): Promise<void> {
    return this.#changes.add(async () => {
      const item = this.items.get(id);
      if (!item?.isDeleted) return;
      const form = await this.#withUniqueName({ rules_toml: item.toml }, item.name);
      await this.#save(id, item.toml, form);
    });
  }
}

export const ruleSets = new RuleSets();
