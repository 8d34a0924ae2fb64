/* Mistakes that the example is first stored with, so that Atividade and the histories show each kind of correction. */
import { v7 as newUuid } from 'uuid'
import { animalId } from '../../../domain/hosts/animal.ts'
import { mergeHosts } from '../../specimens/corrections/merge.ts'
import { insertEntity, updateEntity } from '../../store/changes/apply.ts'
import type { ChangeSet, Writer } from '../../store/changes/writer.ts'
import { fromRow } from '../../store/rows/rows.ts'
import type { ExampleHost } from './generate.ts'

type Correction = (writer: Writer) => Promise<unknown>

function inOwnSet(writer: Writer, kind: ChangeSet['kind'], reason: string): Writer {
  return { ...writer, changeSet: { kind, reason: `${reason} (exemplo fictício)` } }
}

function hostNamed(hosts: readonly ExampleHost[], labId: string): ExampleHost {
  const host = hosts.find(({ values }) => values.other_catalog_numbers === labId)
  if (!host) throw new Error(`The example data has no ${labId}`)
  return host
}

async function stored({ db }: Writer, { values }: ExampleHost) {
  const hosts = db.selectFrom('hosts').selectAll()
  const row = hosts.where('other_catalog_numbers', '=', values.other_catalog_numbers ?? '')
  return fromRow('host', await row.executeTakeFirstOrThrow())
}

function lostBand(recapture: ExampleHost): Correction {
  const animal_link = animalId(recapture.values)
  recapture.values.individual_mark = null
  return async (writer) => {
    const linking = inOwnSet(writer, 'link', 'Perdeu a anilha; reconhecido pela cicatriz')
    await updateEntity(linking, 'host', await stored(writer, recapture), { animal_link }, 'link')
  }
}

function wrongAnimal(right: ExampleHost, wrong: ExampleHost): Correction {
  const sample = right.samples.shift()
  if (!sample) throw new Error('The example data has no sample to move')
  const uuid = newUuid()
  wrong.samples.push({ ...sample, values: { ...sample.values, uuid } })
  return async (writer) => {
    const moving = inOwnSet(writer, 'move', 'Anotada na linha errada da ficha')
    await updateEntity(moving, 'sample', { uuid }, { host_id: (await stored(writer, right)).id }, 'move')
  }
}

function enteredTwice(host: ExampleHost): Correction {
  return async (writer) => {
    const other_catalog_numbers = `${host.values.other_catalog_numbers}B`
    const twin = await insertEntity(writer, 'host', { ...host.values, other_catalog_numbers })
    await mergeHosts(
      inOwnSet(writer, 'merge', 'Ficha digitada duas vezes'),
      await stored(writer, host),
      twin,
      [],
    )
  }
}

function misreadTest(hosts: readonly ExampleHost[]): Correction {
  const tubes = hosts
    .filter(({ owner }) => owner === 'own')
    .flatMap(({ samples }) => samples.flatMap((sample) => sample.tubes))
  const tube = tubes.find(({ diagnosis }) => diagnosis?.sample_attribute === 'negativo')
  if (!tube) throw new Error('The example data has no negative test')
  const uuid = newUuid()
  tube.diagnosis = { ...tube.diagnosis, uuid, sample_attribute: 'inconclusivo' }
  return (writer) => {
    const editing = inOwnSet(writer, 'edit', 'Curva relida: não houve amplificação')
    return updateEntity(editing, 'diagnosis', { uuid }, { sample_attribute: 'negativo' })
  }
}

/** Puts the mistakes into `hosts`, and gives the corrections to make once those are stored. */
export function plantSlips(hosts: readonly ExampleHost[]): Correction[] {
  return [
    enteredTwice(hostNamed(hosts, 'MOR-040')),
    wrongAnimal(hostNamed(hosts, 'MOR-050'), hostNamed(hosts, 'MOR-051')),
    lostBand(hostNamed(hosts, 'MOR-045')),
    misreadTest(hosts),
  ]
}
