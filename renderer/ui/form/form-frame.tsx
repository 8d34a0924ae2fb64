import { Alert, Anchor, Box, Group, Paper, Text, Title } from '@mantine/core'
import { IconAlertTriangle, IconLock } from '@tabler/icons-react'
import { type KeyboardEvent, type ReactNode, use, useEffect } from 'react'
import { flushSync } from 'react-dom'
import { fieldsOf } from '../../../electron/domain/catalogue/entities.ts'
import { readOnlyMessage } from '../../../electron/domain/catalogue/origin.ts'
import { textOf } from '../../../electron/domain/deposit/typed-form.ts'
import type { DepositEntity } from '../../../electron/domain/deposit/row.ts'
import { RANKS } from '../../../electron/domain/catalogue/host.ts'
import { ErrorAlert } from '../states.tsx'
import { DraftOffer } from './draft-offer.tsx'
import type { FormDraft } from './use-form-draft.ts'
import { Field, Fields } from './field.tsx'
import classes from './form.module.css'
import { useExtras } from './use-extras.ts'
import { focusField, type Submit } from './use-submit.ts'

const STOPS =
  ':is(input, select, textarea, button[type="submit"]):not(:disabled, [readonly], [type="hidden"])'

/** The species has filled these in, so there is nothing to type. Tab still reaches them. */
function isKnownRank(stop: HTMLElement): boolean {
  return (
    stop instanceof HTMLInputElement && stop.value !== '' && RANKS.some((rank) => rank === stop.dataset.path)
  )
}

/** Enter goes to the next field, so that a microchip reader's Enter saves nothing; Ctrl+Enter saves. */
function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
  const { currentTarget: form, target } = event
  if (event.key !== 'Enter' || !(target instanceof HTMLElement) || !form.contains(target)) return
  if (event.ctrlKey || event.metaKey) {
    event.preventDefault()
    // Some fields hand over what was typed only as they lose the focus.
    flushSync(() => target.blur())
    target.focus()
    setTimeout(() => form.requestSubmit())
  } else if (!event.defaultPrevented && target.matches('input, select')) {
    event.preventDefault()
    const stops = [...form.querySelectorAll<HTMLElement>(STOPS)].filter(
      (stop) => stop.checkVisibility() && !isKnownRank(stop),
    )
    stops.find((stop) => target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus()
  }
}

const OTHER_LABELS: Record<string, string> = {
  target: 'Alíquota',
  aliquota_id_input: 'Alíquota',
  supersedes: 'Substitui',
  hospedeiro: 'Hospedeiro',
}

const NOT_FIELDS = ['non_field_errors', 'row']

/** The save of each form on screen, by its draft's id. */
const saves = new Map<string, () => Promise<boolean>>()

/** Saves a draft as its form's button would. Undefined when that form is not on screen. */
export function saveForm(draftId: string): Promise<boolean> | undefined {
  return saves.get(draftId)?.()
}

interface FormFrameProps {
  entity: DepositEntity
  label: string
  submit: Submit
  /** The errors that are still on the fields. */
  errors: Record<string, ReactNode>
  draft?: FormDraft
  /** In a table, names the row of an error's path. */
  rowLabel?(path: string): string | undefined
  onSubmit(): Promise<unknown>
  /** The left of the bar that stays in view, and its buttons. */
  status?: ReactNode
  actions: ReactNode
  children: ReactNode
}

export function FormFrame({
  entity,
  label,
  submit,
  errors,
  draft,
  rowLabel,
  onSubmit,
  status,
  actions,
  children,
}: FormFrameProps) {
  useEffect(() => {
    if (!draft) return
    saves.set(draft.id, () => submit.run(onSubmit))
    return () => void saves.delete(draft.id)
  })
  const origin_lab = textOf(use(Fields)?.values.origin_lab)
  const { failure } = submit
  const listed = failure?.fields ? Object.entries(errors) : []

  /** The forms' own messages mostly start with their field, which is then not said twice. */
  function nameOf(path: string, message: ReactNode): string {
    const name = path.split('.').at(-1) ?? path
    // Another server may refuse a field that this form does not have.
    const unknown = failure?.status && !NOT_FIELDS.includes(name) ? name : undefined
    const label = fieldsOf(entity)[name]?.label ?? OTHER_LABELS[name] ?? unknown
    const said = !failure?.status && label && String(message).includes(label)
    const names = [rowLabel?.(path), !said && label].filter(Boolean)
    return names.length > 0 ? `${names.join(', ')}: ` : ''
  }

  return (
    <form
      ref={submit.ref}
      className={classes.form}
      aria-label={label}
      noValidate
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault()
        void submit.run(onSubmit)
      }}
    >
      {draft && <DraftOffer slot={draft.slot} id={draft.id} />}
      {origin_lab && (
        <Alert color="blue" p="xs">
          {readOnlyMessage({ origin_lab })}
        </Alert>
      )}
      {!failure?.fields && <ErrorAlert error={failure} data-failure tabIndex={-1} />}
      {listed.length > 0 && (
        <Alert
          color="red"
          p="sm"
          title="Erros de validação"
          icon={<IconAlertTriangle size={18} />}
          data-failure
          tabIndex={-1}
        >
          <Box component="ul" m={0} pl="md" style={{ columns: listed.length > 3 ? 2 : 1 }}>
            {listed.map(([path, message]) => (
              <li key={path}>
                <Anchor
                  component="button"
                  type="button"
                  size="sm"
                  c="inherit"
                  ta="left"
                  underline="hover"
                  display="inline"
                  style={{ verticalAlign: 'top' }}
                  onClick={() => focusField(submit.ref.current, path)}
                >
                  {nameOf(path, message)}
                  {message}
                </Anchor>
              </li>
            ))}
          </Box>
        </Alert>
      )}
      {children}
      <div className={classes.bar}>
        <Group gap="sm" flex={1}>
          {status}
        </Group>
        <Text size="xs" c="dimmed" visibleFrom="md">
          Ctrl+Enter salva
        </Text>
        {actions}
      </div>
    </form>
  )
}

interface SectionProps {
  title: string
  /** Why the section cannot be filled in yet. It is shown in the fields' place. */
  locked?: string | false
  aside?: ReactNode
  children?: ReactNode
}

export function Section({ title, locked, aside, children }: SectionProps) {
  return (
    <Paper component="section" aria-label={title} withBorder px="md" py="xs" pb={locked ? undefined : 'sm'}>
      <Group gap="sm" mb={locked ? 0 : 4}>
        <Title order={2} size="h3" c={locked ? 'dimmed' : undefined} flex={locked ? undefined : 1}>
          {title}
        </Title>
        {locked ? (
          <Group gap={4} c="dimmed">
            <IconLock size={14} />
            <Text size="sm">{locked}</Text>
          </Group>
        ) : (
          aside
        )}
      </Group>
      {!locked && children}
    </Paper>
  )
}

/** The notes and the named extra values with which every form ends. */
export function Remarks() {
  if (!useExtras()) return null
  return (
    <>
      <Field name="notes" span={3} />
      <Field name="extras" span={3} />
    </>
  )
}
