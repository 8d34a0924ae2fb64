import { Button, Checkbox, Group, NativeSelect, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import { Link, useLocation, useNavigate, useParams } from 'react-router-dom'
import { z } from 'zod'
import { AppError } from '../../../electron/domain/app-error.ts'
import { parseForm } from '../../../electron/domain/deposit/check-form.ts'
import { typedFormSchema } from '../../../electron/domain/deposit/drafts.ts'
import { pickTyped, toTypedForm, typedChanges } from '../../../electron/domain/deposit/typed-form.ts'
import {
  type Assay,
  ASSAY_TEST_FIELDS,
  assayRulesSchema,
  MAX_TARGETS,
  MEASURES,
  NEGATIVE_CONTROL_RULES,
  REPLICATE_RULES,
} from '../../../electron/domain/runs/assay.ts'
import { formErrors } from '../../ui/form/editing.ts'
import { Field, FieldGrid, Fields } from '../../ui/form/field.tsx'
import { FormFrame, Section } from '../../ui/form/form-frame.tsx'
import { useFieldSet } from '../../ui/form/use-entity-form.ts'
import { DraftLink, useFormDraft } from '../../ui/form/use-form-draft.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { optionsOf } from '../../ui/options-of.ts'
import { LaboratorySection } from '../diagnoses/diagnosis-fields.tsx'
import { asSent, asTyped, TargetFields, type TypedTarget, typedTargetSchema } from './target-fields.tsx'

const typedSchema = assayRulesSchema
  .omit({ test: true })
  .extend({ name: z.string(), targets: z.array(typedTargetSchema), version: z.number().optional() })

type Typed = z.infer<typeof typedSchema>

function AssayForm({ assay }: { assay?: Assay }) {
  const navigate = useNavigate()
  const { back } = z.object({ back: z.string() }).catch({ back: '/ensaios' }).parse(useLocation().state)
  const [opening] = useState(() => ({
    typed: typedSchema.parse({
      name: '',
      measure: 'ct',
      ...assay,
      targets: assay?.targets.map(asTyped) ?? [asTyped()],
    }),
    test: toTypedForm('diagnosis', assay?.test ?? { diagnostic_technique: 'Molecular (PCR)' }),
  }))
  const [typed, setTyped] = useState(opening.typed)
  const { form, fields, submit } = useFieldSet('diagnosis', opening.test)
  const dirty = typed !== opening.typed || typedChanges(opening.test, form.values).length > 0
  const draft = useFormDraft({
    slot: `assay:${assay?.uuid ?? 'new'}`,
    title: `Ensaio ${typed.name}`,
    schema: z.object({ typed: typedSchema, test: typedFormSchema }),
    data: dirty ? { typed, test: form.values } : null,
    onResume(resumed) {
      setTyped(resumed.typed)
      form.setValues(resumed.test)
    },
  })
  const create = useAction('assays.create', { invalidates: ['assays.'] })
  const update = useAction('assays.update', { invalidates: ['assays.'] })

  function set(changes: Partial<Typed>): void {
    setTyped((before) => ({ ...before, ...changes }))
    for (const path of Object.keys(form.errors))
      if ((path.split('.')[0] ?? '') in changes) form.clearFieldError(path)
  }

  function setTarget(index: number, changes: Partial<TypedTarget>): void {
    setTyped((before) => ({
      ...before,
      targets: before.targets.map((each, at) => (at === index ? { ...each, ...changes } : each)),
    }))
    for (const name of Object.keys(changes)) form.clearFieldError(`targets.${index}.${name}`)
  }

  async function save(): Promise<void> {
    const { values, errors } = parseForm(
      'diagnosis',
      pickTyped(form.getValues(), ASSAY_TEST_FIELDS),
      fields.vocabularies,
    )
    const parsed = assayRulesSchema.safeParse({ ...typed, targets: typed.targets.map(asSent), test: values })
    for (const { path, message } of parsed.error?.issues ?? []) errors[path.join('.')] = [message]
    if (!parsed.data || Object.keys(errors).length > 0) throw formErrors(errors)
    const saving = assay
      ? update.mutateAsync({ ...parsed.data, uuid: assay.uuid, version: typed.version ?? assay.version })
      : create.mutateAsync(parsed.data)
    // As the form's own errors, since a server's are listed under the names of their fields.
    await saving.catch((error: unknown) => {
      throw error instanceof AppError && error.fields ? formErrors(error.fields) : error
    })
    draft.drop()
    notifySuccess(`Ensaio salvo: ${parsed.data.name}.`)
    await navigate(back)
  }

  const choice = (name: 'measure' | 'replicates' | 'negative_control', labels: Record<string, string>) => ({
    data: optionsOf(labels),
    value: typed[name],
    onChange: (event: { currentTarget: HTMLSelectElement }) => set({ [name]: event.currentTarget.value }),
  })
  const need = (name: 'needs_positive_control' | 'needs_negative_control', label: string) => (
    <Checkbox mb={8} label={label} checked={typed[name]} onChange={() => set({ [name]: !typed[name] })} />
  )
  const byCt = typed.measure === 'ct'
  return (
    <Fields value={fields}>
      <FormFrame
        entity="diagnosis"
        label="Ensaio"
        submit={submit}
        errors={fields.errors}
        draft={draft}
        rowLabel={(path) =>
          path.startsWith('targets.') ? `Alvo ${Number(path.split('.')[1]) + 1}` : undefined
        }
        onSubmit={save}
        status={assay && <Text size="sm">As corridas já lidas ficam com as regras que tinham.</Text>}
        actions={
          <>
            <Button variant="default" component={Link} to={back}>
              Voltar
            </Button>
            <Button type="submit" loading={submit.saving}>
              Salvar ensaio
            </Button>
          </>
        }
      >
        <Section title="Método">
          <FieldGrid>
            <TextInput
              label="Nome do ensaio"
              withAsterisk
              data-path="name"
              style={{ gridColumn: 'span 2' }}
              error={fields.errors.name}
              value={typed.name}
              onChange={(event) => set({ name: event.currentTarget.value })}
            />
            <Field name="diagnostic_technique" />
            <NativeSelect label="Leitura" style={{ gridColumn: 'span 2' }} {...choice('measure', MEASURES)} />
            <Field name="preparations" />
          </FieldGrid>
        </Section>
        <Section
          title="Alvos"
          aside={
            <Button
              size="compact-sm"
              variant="default"
              disabled={typed.targets.length >= MAX_TARGETS}
              onClick={() => set({ targets: [...typed.targets, asTyped()] })}
            >
              Adicionar alvo
            </Button>
          }
        >
          {typed.targets.map((target, index) => (
            <TargetFields
              key={target.key}
              target={target}
              index={index}
              byCt={byCt}
              onChange={(changes) => setTarget(index, changes)}
              onRemove={() => set({ targets: typed.targets.toSpliced(index, 1) })}
            />
          ))}
          {byCt && (
            <Text size="xs" c="dimmed">
              Use os limites que o seu laboratório validou: o aplicativo não sugere nenhum. Acima do último
              limite, o poço é negativo.
            </Text>
          )}
        </Section>
        <Section title="Controles e réplicas">
          <Group align="flex-end">
            <NativeSelect label="Réplicas" {...choice('replicates', REPLICATE_RULES)} />
            {byCt && (
              <NativeSelect
                label="O controle negativo deve mostrar"
                {...choice('negative_control', NEGATIVE_CONTROL_RULES)}
              />
            )}
            {need('needs_negative_control', 'Exigir controle negativo')}
            {need('needs_positive_control', 'Exigir controle positivo')}
          </Group>
        </Section>
        <LaboratorySection />
      </FormFrame>
    </Fields>
  )
}

export default function AssayPage() {
  const { uuid } = useParams()
  const { pathname } = useLocation()
  const assays = useCall('assays.list', undefined, { gcTime: 0, staleTime: 0 })
  return (
    <Page title={uuid === 'novo' ? 'Novo ensaio' : 'Ensaio'} width={1480}>
      <DraftLink key={uuid} value={pathname}>
        <Loaded query={assays}>
          {(all) => {
            const assay = all.find((each) => each.uuid === uuid)
            return assay || uuid === 'novo' ? (
              <AssayForm assay={assay} />
            ) : (
              <EmptyState title="Ensaio não encontrado" />
            )
          }}
        </Loaded>
      </DraftLink>
    </Page>
  )
}
