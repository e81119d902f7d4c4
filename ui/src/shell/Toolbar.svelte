<script lang="ts">
  import { menuItem, runCommand } from '../lib/commands';
  import { registry } from '../lib/feature';
  import { appearance, type ThemeChoice } from '../lib/state/layout.svelte';
  import { Button, CommandButton, Icon, attempt, openMenu, type MenuItem } from '../lib/widgets';
  import { menu } from '../lib/widgets/menu.svelte';
  import { recentFileItems } from './files';
  import Logo from './Logo.svelte';
  import RecordControls from './RecordControls.svelte';

  const THEMES: [ThemeChoice, string][] = [
    ['system', 'Follow the system'],
    ['light', 'Light'],
    ['dark', 'Dark'],
  ];

  async function openFileMenu(event: MouseEvent) {
    const items: MenuItem[] = registry.commands.filter(({ group }) => group === 'File').map(({ id }) => menuItem(id));
    openMenu(event, items);
    const opened = menu.open;
    const recent = (await attempt(recentFileItems)) ?? [];
    if (recent.length > 0) opened?.items.push('separator', ...recent);
  }

  function openThemeMenu(event: MouseEvent) {
    openMenu(
      event,
      THEMES.map(([theme, label]) => ({
        label,
        checked: appearance.theme === theme,
        run: () => (appearance.theme = theme),
      })),
    );
  }
</script>

<header class="row">
  <h1 class="row"><Logo size={20} /><span class="name">oascope</span></h1>
  <Button variant="quiet" aria-haspopup="menu" onclick={openFileMenu}>
    File<Icon name="chevron-down" size={12} />
  </Button>
  <hr />
  <RecordControls />
  <hr />
  <div class="row actions">
    {#each registry.commands.filter(({ toolbar }) => toolbar) as { id, toolbar } (id)}
      <CommandButton {id} variant="quiet" aria-label={toolbar}><span class="label">{toolbar}</span></CommandButton>
    {/each}
  </div>
  <span class="grow"></span>
  <button type="button" class="palette row muted" onclick={() => runCommand('palette')}>
    <Icon name="search" size={13} /><span class="grow label">Commands</span><kbd>Ctrl+K</kbd>
  </button>
  <Button icon="theme" label="Theme" aria-haspopup="menu" onclick={openThemeMenu} />
  <CommandButton id="keys" />
</header>

<style>
  header {
    flex: none;
    height: 40px;
    padding: 0 8px 0 10px;
    border-bottom: 1px solid var(--border);
    background: var(--panel);
  }
  h1 {
    flex: none;
    font-size: 13px;
    letter-spacing: -0.01em;
  }
  hr {
    flex: none;
    height: 18px;
    margin: 0 2px;
    border: 0;
    border-left: 1px solid var(--border);
  }
  .actions {
    flex: none;
    gap: 0;
  }
  .palette {
    flex: none;
    height: var(--control-height);
    padding: 0 4px 0 8px;
    border-radius: var(--radius);
    background: var(--hover);
  }
  .palette:hover {
    background: var(--pressed);
  }
  @media (max-width: 1060px) {
    .palette .label,
    .name {
      position: absolute;
      clip-path: inset(50%);
    }
  }
  @media (max-width: 880px) {
    .label {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
