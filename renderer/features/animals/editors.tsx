import { Button, type ButtonProps, Group, Stack, Text } from '@mantine/core'
import { createContext, type ReactNode, use, useEffect, useMemo, useRef, useState } from 'react'
import { depositLink, type DepositPlace } from '../../ui/deposit-links.ts'
import { DraftLink } from '../../ui/form/use-form-draft.ts'
import classes from './animals.module.css'

interface OpenEditor {
  /** Such as 'tubes 12'. */
  name: string | null
  open(name: string): void
  close(): void
}

const Open = createContext<OpenEditor>({ name: null, open: () => undefined, close: () => undefined })

/** One form is open on the page at a time. What was typed in the one before stays as a draft. */
export function Editors({ children }: { children: ReactNode }) {
  const [name, setName] = useState<string | null>(null)
  const editor = useMemo(
    () => ({
      name,
      open: setName,
      close() {
        // A slow save must not close the form that was opened after it.
        setName((current) => (current === name ? null : current))
        if (document.activeElement?.closest(`[data-editor="${name}"]`))
          document.querySelector<HTMLElement>(`[data-opens="${name}"]`)?.focus()
      },
    }),
    [name],
  )
  return <Open value={editor}>{children}</Open>
}

export function useOpenEditor(): OpenEditor {
  return use(Open)
}

export function EditButton({ editor, ...props }: { editor: string; 'aria-label'?: string } & ButtonProps) {
  const { name, open } = use(Open)
  return (
    <Button
      size="compact-xs"
      variant="default"
      data-opens={editor}
      aria-expanded={name === editor}
      onClick={() => open(editor)}
      {...props}
    />
  )
}

interface EditorProps {
  name: string
  title: string
  /** Where the deposit page has the same form, which is where its draft is resumed. */
  draftAt: DepositPlace
  children: (close: () => void) => ReactNode
}

function Frame({ name, title, draftAt, children }: EditorProps) {
  const { close } = use(Open)
  const frame = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!frame.current?.contains(document.activeElement)) frame.current?.focus({ preventScroll: true })
    frame.current?.scrollIntoView({ block: 'start' })
  }, [])
  return (
    <Stack
      ref={frame}
      role="group"
      aria-label={title}
      tabIndex={-1}
      data-editor={name}
      className={classes.editor}
      gap="xs"
    >
      <Group justify="space-between">
        <Text fw={600}>{title}</Text>
        <Button
          size="compact-sm"
          variant="default"
          title="O que não foi salvo fica como rascunho"
          onClick={close}
        >
          Fechar
        </Button>
      </Group>
      <DraftLink value={depositLink(draftAt)}>{children(close)}</DraftLink>
    </Stack>
  )
}

/** A deposit form inside the page, while the `EditButton` of that name is the last one pressed. */
export function Editor(props: EditorProps) {
  return use(Open).name === props.name ? <Frame {...props} /> : null
}
