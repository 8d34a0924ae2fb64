import { useState } from 'react'
import { z } from 'zod'
import { ctContradiction } from '../../../electron/domain/catalogue/warnings.ts'
import { BUILT_IN_VOCABULARIES } from '../../../electron/domain/catalogue/vocabularies.ts'
import { CARRIED } from '../../../electron/domain/deposit/carry.ts'
import { checkForm, parseForm } from '../../../electron/domain/deposit/check-form.ts'
import { type TypedForm, typedFormSchema } from '../../../electron/domain/deposit/drafts.ts'
import { MAX_BATCH } from '../../../electron/domain/deposit/row.ts'
import type { SentValues } from '../../../electron/domain/deposit/save.ts'
import { pickTyped, textOf, toTypedForm, typedChanges } from '../../../electron/domain/deposit/typed-form.ts'
import {
  PER_TEST_FIELDS,
  type TestTarget,
  testTargetSchema,
} from '../../../electron/domain/diagnoses/schemas.ts'
import { counted } from '../../ui/format.ts'
import { useFormDraft } from '../../ui/form/use-form-draft.ts'
import { rememberLast } from '../../ui/form/workstation-store.ts'
import { formErrors } from '../../ui/form/editing.ts'
import { useFieldSet } from '../../ui/form/use-entity-form.ts'

const BLANK = toTypedForm('diagnosis')
const OWN_FIELDS: readonly string[] = [...PER_TEST_FIELDS, 'uuid']

const testSchema = z.object({
  /** The tubes that this line may stand for, and the code of the one that it does; '' until the person says which. */
  choices: z.array(testTargetSchema),
  code: z.string(),
  form: typedFormSchema,
})

export type RunTest = z.infer<typeof testSchema>

const draftSchema = z.object({ shared: typedFormSchema, tests: z.array(testSchema) })

export function targetOf({ choices, code }: RunTest): TestTarget | undefined {
  return choices.find((choice) => choice.code === code)
}

/** Why the line's Ct speaks against its result, or against the one that it is about to get. */
export function doubtOf({ form }: RunTest, result = form.sample_attribute): string | null {
  return ctContradiction(
    result,
    parseForm('diagnosis', pickTyped(form, ['ct']), BUILT_IN_VOCABULARIES).values.ct,
  )
}

/** A line whose Ct shows amplification is left for the person to answer. */
export function canBeNegative(test: RunTest): boolean {
  return !test.form.sample_attribute && !doubtOf(test, 'negativo')
}

function newTest(choices: TestTarget[], chosen?: TestTarget): RunTest {
  const form = {
    ...pickTyped(BLANK, PER_TEST_FIELDS),
    uuid: crypto.randomUUID(),
  }
  return { choices, code: chosen?.code ?? '', form }
}

/** One line for each sample, on its first tube that is still in the freezer and untested. */
export function testsOfRecords(targets: readonly TestTarget[]): RunTest[] {
  return [...Map.groupBy(targets, (target) => target.sample_id).values()].map((tubes) => {
    const stored = tubes.filter(({ tube_status: status }) => !status || status === 'armazenado')
    return newTest(tubes, stored.find((tube) => tube.tests === 0) ?? stored[0] ?? tubes[0])
  })
}

/** A run's shared fields and its lines. A line's errors are under `tests.<index>.<field>`, as the server sends them. */
export function useTestRun(opening: RunTest[]) {
  const { form, fields, submit } = useFieldSet('diagnosis', BLANK)
  const [tests, setTests] = useState(opening)
  /** The code being typed, how many are being looked up, and why some did not get in. */
  const [typedCode, setTypedCode] = useState('')
  const [waiting, setWaiting] = useState(0)
  const [leftOut, setLeftOut] = useState<string[]>([])
  const dirty = (tests !== opening && tests.length > 0) || typedChanges(BLANK, form.values).length > 0
  const draft = useFormDraft({
    slot: 'run',
    title: ['Corrida de testes', textOf(form.values.run), counted(tests.length, 'tubo')]
      .filter(Boolean)
      .join(' · '),
    schema: draftSchema,
    data: dirty ? { shared: form.values, tests } : null,
    onResume(resumed) {
      form.setValues(resumed.shared)
      setTests(resumed.tests)
    },
  })

  return {
    fields,
    submit,
    draft,
    tests,
    typedCode,
    waiting,
    leftOut,
    setWaiting,
    setLeftOut,

    typeCode(code: string) {
      setTypedCode(code)
      form.clearFieldError('tests')
    },

    /** Adds a line for what a code found, or says why not. */
    add(code: string, found: TestTarget[], current: readonly RunTest[]): RunTest | string {
      const own = found.filter((target) => target.is_owner)
      const free = own.filter((target) => !current.some((test) => test.code === target.code))
      if (found.length === 0) return `Nenhum tubo ou amostra tem o código "${code}".`
      if (own.length === 0) return `"${code}" é de outra pessoa. Apenas o responsável registra diagnósticos.`
      if (free.length === 0) return `"${code}" já está nesta corrida.`
      if (current.length >= MAX_BATCH) return `Uma corrida aceita até ${MAX_BATCH} tubos.`
      const test = newTest(free, own.length === 1 ? own[0] : undefined)
      setTests((all) => [...all, test])
      form.clearFieldError('tests')
      return test
    },

    change(index: number, { code, ...changes }: TypedForm) {
      setTests((all) =>
        all.map((test, at) =>
          at === index
            ? {
                ...test,
                code: typeof code === 'string' ? code : test.code,
                form: { ...test.form, ...changes },
              }
            : test,
        ),
      )
      if (changes.sample_attribute) form.clearFieldError('tests')
      for (const name of ['target', ...Object.keys(changes)]) form.clearFieldError(`tests.${index}.${name}`)
    },

    markRestNegative() {
      setTests((all) =>
        all.map((test) =>
          canBeNegative(test) ? { ...test, form: { ...test.form, sample_attribute: 'negativo' } } : test,
        ),
      )
      form.clearFieldError('tests')
    },

    remove(index: number) {
      setTests((all) => all.toSpliced(index, 1))
      form.clearErrors()
    },

    /** What to send. Throws the errors of the shared fields and of every line. */
    check(): { shared: SentValues; tests: SentValues[] } {
      const common = checkForm('diagnosis', form.getValues(), fields.vocabularies)
      const errors = Object.fromEntries(
        Object.entries(common.errors).filter(([name]) => !OWN_FIELDS.includes(name)),
      )
      if (waiting > 0)
        errors.tests = ['Ainda havia códigos em conferência. Confira a lista e registre de novo.']
      else if (typedCode.trim())
        errors.tests = [`"${typedCode.trim()}" ainda não entrou na corrida. Tecle Enter, ou apague o código.`]
      else if (tests.length === 0) errors.tests = ['Adicione pelo menos um tubo à corrida.']
      const lines = tests.map((test, index) => {
        const own = checkForm('diagnosis', test.form, fields.vocabularies)
        const target = targetOf(test)
        if (!target) errors[`tests.${index}.target`] = ['Escolha qual tubo foi testado.']
        for (const [name, messages] of Object.entries(own.errors))
          if (OWN_FIELDS.includes(name) && test.form[name]) errors[`tests.${index}.${name}`] = messages
        return {
          ...own.values,
          aliquota_id_input: target?.aliquot_id ?? null,
          material_sample_id_input: target?.material_sample_id ?? null,
        }
      })
      const unanswered = tests.filter((test) => !test.form.sample_attribute).length
      if (unanswered > 0 && Object.keys(errors).length === 0)
        errors.tests = [
          `Falta o resultado de ${counted(unanswered, 'tubo')}. Informe cada um, ou use "Marcar os restantes como negativos".`,
        ]
      if (Object.keys(errors).length > 0) throw formErrors(errors)
      return { shared: { arctos: false, ...common.values }, tests: lines }
    },

    finish() {
      rememberLast('diagnosis', pickTyped(form.getValues(), CARRIED.diagnosis))
      draft.drop()
    },
  }
}

export type TestRun = ReturnType<typeof useTestRun>
