import type { Arrival, Verdict } from '../../../domain/packages/schemas.ts'
import type { ShipmentKind } from '../../../domain/shipments/schemas.ts'

/** The first two are the partner's, and the others the sender's. A shipment has one UUID in both laboratories. */
export interface PackageTables<Tracking> {
  /** A package that was opened here. Its records wait in `content` until their tubes arrive. */
  packages: Tracking & {
    shipment_uuid: string
    code: string
    lab: string
    kind: ShipmentKind
    recipient: string
    sender: string | null
    sent_date: string | null
    return_due_date: string | null
    made_at: string
    tube_count: number
    /** The name that this laboratory gave itself in its last reply. */
    own_lab: string | null
    content: string
  }
  /** A tube that arrived, or that was found to be missing. */
  package_tubes: Tracking & {
    package_uuid: string
    aliquot_uuid: string
    code: string
    received_date: string
    condition: Arrival
    notes: string | null
  }
  /** The instants are those at which the partner saved the newest receipt and the newest results. A workbook has neither. */
  shipment_replies: Tracking & {
    shipment_uuid: string
    lab: string
    receipt: string
    receipt_at: string | null
    results_at: string | null
  }
  /** A partner's test. Once it is accepted there is a diagnosis with `test_uuid`. */
  partner_results: Tracking & {
    shipment_uuid: string
    test_uuid: string
    /** The test's UUID at the partner. Null while only a workbook has told of it. */
    sent_uuid: string | null
    aliquot_uuid: string
    pathogen: string
    content: string
    /** The partner's newest file no longer has it. */
    withdrawn: number
    decision: Verdict
  }
}
