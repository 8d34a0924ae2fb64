import { Box, Button, CopyButton, Group, Input, Modal, SegmentedControl, Stack, Text } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { useRef, useState } from 'react'
import { FIGURE_DPI, type Language } from '../../../electron/domain/statistics/language.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { call } from '../call.ts'
import { notifyError, notifySaved } from '../notify.tsx'
import { pngOf, PRINT, svgOf } from './figure-file.ts'
import type { Figure, FigureTable } from './figure.ts'

/** A paper's figures are all in one language. Signing out reloads the page and forgets it. */
const last: { language: Language } = { language: 'pt' }

function remember(language: Language): void {
  last.language = language
}

interface SaveProps {
  title: string
  figure: Figure
  table?: FigureTable
}

function Choices({ figure, table }: Omit<SaveProps, 'title'>) {
  const [language, setLanguage] = useState(last.language)
  const paper = useRef<HTMLDivElement>(null)
  const caption = figure.caption(language)
  const suffix = language === 'en' ? '-en' : ''

  async function saveFigure(format: 'png' | 'svg' | 'txt'): Promise<FileHandle | null> {
    const drawn = paper.current?.querySelector('svg')
    if (!drawn) throw new Error('The figure is not on screen')
    const content =
      format === 'png'
        ? await pngOf(drawn)
        : new TextEncoder().encode(format === 'svg' ? svgOf(drawn) : caption)
    return call('records.saveChart', { name: figure.fileName + suffix, format, content })
  }

  function button(label: string, save: () => Promise<FileHandle | null>, variant = 'default') {
    const run = () =>
      save().then(
        (file) => file && notifySaved(file),
        (error: unknown) => notifyError(error, 'Erro ao salvar'),
      )
    return (
      <Button size="xs" variant={variant} onClick={() => void run()}>
        {label}
      </Button>
    )
  }

  return (
    <Group align="flex-start" gap="md" wrap="nowrap">
      <Box
        flex="none"
        role="group"
        aria-label="Prévia da figura"
        tabIndex={0}
        mah="calc(100vh - 190px)"
        bd="1px solid var(--app-border)"
        bg="white"
        c={PRINT.ink}
        ff={PRINT.font}
        style={{ overflowY: 'auto' }}
      >
        <div ref={paper} aria-hidden style={{ pointerEvents: 'none' }}>
          {figure.draw(language, PRINT.pixels)}
        </div>
      </Box>
      <Stack gap="sm" w={290} flex="none">
        <SegmentedControl<Language>
          aria-label="Idioma"
          data={[
            { value: 'pt', label: 'Português' },
            { value: 'en', label: 'Inglês' },
          ]}
          value={language}
          onChange={(chosen) => {
            remember(chosen)
            setLanguage(chosen)
          }}
        />
        <Input.Wrapper label={`Figura, com ${PRINT.mm} mm de largura`} labelElement="div">
          <Group gap="xs" grow>
            {button(`PNG (${FIGURE_DPI} dpi)`, () => saveFigure('png'), 'filled')}
            {button('SVG (vetorial)', () => saveFigure('svg'), 'filled')}
          </Group>
        </Input.Wrapper>
        {table && (
          <Input.Wrapper label="Tabela" labelElement="div">
            <Group gap="xs" grow>
              {button('Excel (XLSX)', () =>
                call('records.saveTable', {
                  name: table.fileName + suffix,
                  format: 'xlsx',
                  sheet: { language, ...table.sheet(language) },
                }),
              )}
              {button('CSV', () =>
                call('records.saveTable', {
                  name: table.fileName + suffix,
                  format: 'csv',
                  sheet: { language, ...table.sheet(language) },
                }),
              )}
            </Group>
          </Input.Wrapper>
        )}
        <Input.Wrapper label="Legenda da figura" labelElement="div">
          <Text
            size="xs"
            mb="xs"
            mah="calc(100vh - 450px)"
            lang={language}
            role="note"
            tabIndex={0}
            style={{ overflowY: 'auto', userSelect: 'text' }}
          >
            {caption}
          </Text>
          <Group gap="xs" grow>
            <CopyButton value={caption}>
              {({ copied, copy }) => (
                <Button size="xs" variant="default" onClick={copy}>
                  {copied ? 'Copiada' : 'Copiar legenda'}
                </Button>
              )}
            </CopyButton>
            {button('Salvar legenda', () => saveFigure('txt'))}
          </Group>
        </Input.Wrapper>
      </Stack>
    </Group>
  )
}

/** Opens the figure as it will be printed, to save it, its caption and its table. */
export function SaveFigure({ title, ...content }: SaveProps) {
  const [opened, setOpened] = useState(false)
  return (
    <>
      <Button
        variant="default"
        size="compact-sm"
        aria-label={`Salvar: ${title}`}
        leftSection={<IconDownload size={14} />}
        onClick={() => setOpened(true)}
      >
        Salvar
      </Button>
      {opened && (
        <Modal opened size="auto" xOffset={8} title={`Salvar: ${title}`} onClose={() => setOpened(false)}>
          <Choices {...content} />
        </Modal>
      )}
    </>
  )
}
