import { randomUUID } from 'node:crypto'
import { LICENCES } from '../../../domain/exports/publication.ts'
import { escapeXml } from '../../../domain/markup.ts'
import { XML_DECLARATION } from '../xml.ts'
import type { PublicationSource } from './source.ts'

const LANGUAGES = { pt: 'por', en: 'eng', es: 'spa' }

function element(name: string, text: string): string {
  return `<${name}>${escapeXml(text)}</${name}>`
}

/** The archive's description, in the order of GBIF's profile of the Ecological Metadata Language. */
export function writeEml({ publication, rounding, today }: PublicationSource): string {
  const { title, description, creators, organisation, contactEmail } = publication
  const language = LANGUAGES[publication.language]
  const licence = publication.licence && LICENCES[publication.licence]
  const contact = element('organizationName', organisation) + element('electronicMailAddress', contactEmail)
  const dataset = [
    element('title', title),
    // A name is kept whole: nothing tells where a Brazilian surname begins.
    ...creators.map(
      (name) => `<creator><individualName>${element('surName', name)}</individualName></creator>`,
    ),
    `<metadataProvider>${contact}</metadataProvider>`,
    element('pubDate', today),
    element('language', language),
    `<abstract>${description
      .split(/\n+/)
      .map((paragraph) => element('para', paragraph))
      .join('')}</abstract>`,
    rounding && `<additionalInfo>${element('para', rounding)}</additionalInfo>`,
    licence &&
      `<intellectualRights><para>This work is licensed under a <ulink url="${licence.url}">${element('citetitle', licence.name)}</ulink>.</para></intellectualRights>`,
    `<contact>${contact}</contact>`,
  ]
  return `${XML_DECLARATION}<eml:eml xmlns:eml="eml://ecoinformatics.org/eml-2.1.1" packageId="${randomUUID()}" system="BIONABIO" scope="system" xml:lang="${language}">
  <dataset>
    ${dataset.filter(Boolean).join('\n    ')}
  </dataset>
</eml:eml>
`
}
