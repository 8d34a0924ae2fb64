import {
  Anchor,
  Badge,
  Card,
  createTheme,
  DEFAULT_THEME,
  defaultVariantColorsResolver,
  Modal,
  Paper,
  PasswordInput,
  Tooltip,
  type CSSVariablesResolver,
  type VariantColorsResolver,
} from '@mantine/core'

const STOCK_COLORS = Object.keys(DEFAULT_THEME.colors).filter((name) => name !== 'dark')

/** Filled badges and buttons are darkened until their white text is readable. */
const variantColorResolver: VariantColorsResolver = (input) => {
  const colors = defaultVariantColorsResolver(input)
  const name = input.color ?? input.theme.primaryColor
  if (input.variant !== 'filled' || !STOCK_COLORS.includes(name)) return colors
  return {
    ...colors,
    background: `color-mix(in srgb, var(--mantine-color-${name}-9) ${strength(name)}%, black)`,
    hover: `color-mix(in srgb, var(--mantine-color-${name}-9) ${strength(name) - 12}%, black)`,
    color: 'var(--mantine-color-white)',
  }
}

/** How much of a colour's darkest shade can stay, for it to contrast with white. */
function strength(name: string): number {
  if (name === 'yellow' || name === 'lime') return 64
  return ['orange', 'green', 'teal', 'cyan'].includes(name) ? 78 : 92
}

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  primaryColor: 'forest',
  primaryShade: { light: 7, dark: 6 },
  defaultRadius: 'sm',
  cursorType: 'pointer',
  respectReducedMotion: true,
  variantColorResolver,
  colors: {
    forest: [
      '#ebf7f2',
      '#d3ede2',
      '#a9dcc7',
      '#7ccaab',
      '#58bb94',
      '#2f9e79',
      '#167d61',
      '#0f6b54',
      '#0b5744',
      '#084435',
    ],
    dark: [
      '#d9dedc',
      '#bcc3c0',
      '#a3aca8',
      '#707a76',
      '#434b48',
      '#383f3d',
      '#2c3230',
      '#232826',
      '#1b1f1e',
      '#131615',
    ],
  },
  headings: {
    fontWeight: '650',
    sizes: {
      h1: { fontSize: '1.375rem', lineHeight: '1.3' },
      h2: { fontSize: '1.0625rem', lineHeight: '1.35' },
      h3: { fontSize: '0.9375rem', lineHeight: '1.4' },
      h4: { fontSize: '0.875rem', lineHeight: '1.4' },
    },
  },
  components: {
    Anchor: Anchor.extend({ defaultProps: { underline: 'always' } }),
    Badge: Badge.extend({ defaultProps: { variant: 'light', tt: 'none', fw: 600 } }),
    Card: Card.extend({ defaultProps: { withBorder: true, radius: 'md' } }),
    CloseButton: { defaultProps: { 'aria-label': 'Fechar' } },
    Modal: Modal.extend({
      defaultProps: { centered: true, radius: 'md' },
      styles: { title: { fontWeight: 650, fontSize: '1.0625rem' } },
    }),
    Paper: Paper.extend({ defaultProps: { radius: 'md' } }),
    PasswordInput: PasswordInput.extend({
      defaultProps: {
        visibilityToggleButtonProps: { 'aria-label': 'Mostrar ou ocultar a senha', tabIndex: 0 },
      },
    }),
    Tooltip: Tooltip.extend({
      defaultProps: { withArrow: true, openDelay: 250, events: { hover: true, focus: true, touch: false } },
    }),
  },
})

function readableShades(shadeOf: (name: string) => string): Record<string, string> {
  return Object.fromEntries(
    [...STOCK_COLORS, 'forest'].flatMap((name) =>
      ['text', 'light-color', 'outline'].map((use) => [`--mantine-color-${name}-${use}`, shadeOf(name)]),
    ),
  )
}

/** Several of Mantine's own text colours fall short of the 4.5:1 contrast of WCAG AA. */
export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...readableShades((name) =>
      name === 'forest'
        ? 'var(--mantine-color-forest-8)'
        : `color-mix(in srgb, var(--mantine-color-${name}-9) ${strength(name) - 4}%, black)`,
    ),
    '--mantine-color-text': '#1a211f',
    '--mantine-color-dimmed': '#57625e',
    '--mantine-color-placeholder': '#6b7571',
    '--mantine-color-error': '#b42323',
  },
  dark: {
    ...readableShades((name) => `var(--mantine-color-${name}-2)`),
    '--mantine-color-anchor': 'var(--mantine-color-forest-3)',
    '--mantine-color-dimmed': '#a9b2ae',
    '--mantine-color-placeholder': '#98a29e',
    '--mantine-color-error': '#ff9c9c',
  },
})
