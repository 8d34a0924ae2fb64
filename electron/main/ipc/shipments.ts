import { datamatrix, drawingSVG } from '@bwip-js/node'
import type { shipmentsChannels } from '../../../preload/channels/shipments.ts'
import { A4 } from '../../domain/labels/layout.ts'
import { papersHtml } from '../../domain/shipments/documents.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'

async function drawBarcodes(codes: readonly string[]): Promise<Map<string, string>> {
  const drawn = new Map<string, string>()
  for (const text of codes) {
    drawn.set(text, datamatrix({ bcid: 'datamatrix', text }, drawingSVG()))
    // Thousands of codes take seconds, and this process also answers the window.
    await new Promise(setImmediate)
  }
  return drawn
}

export const shipmentsHandlers: Handlers<typeof shipmentsChannels> = {
  async 'shipments.print'({ uuid, papers, output }, { api, files }) {
    const shipment = await api.call('shipments.read', { uuid })
    const listed = papers.includes('list') ? shipment.items : []
    const barcodes = await drawBarcodes([shipment, ...listed].map(({ code }) => code))
    const html = papersHtml(papers, {
      shipment,
      terms: await api.call('shipments.terms'),
      barcodeOf: (code) => barcodes.get(code) ?? '',
    })
    const name = shipment.code.replace(/[^\w-]/g, '_')
    return printOrSave({ title: 'Salvar os documentos da remessa', name, page: A4, html }, output, files)
  },
}
