<worksheet><sheetData><row r="1">
<c r="A1" t="inlineStr"><is><t>Aces</t></is></c><c r="B1"><v>3</v></c><c r="C1" t="str"><f>B1</f><v>3</v></c>
</row></sheetData></worksheet>
<table:table table:name="S"><table:table-row table:number-rows-repeated="1">
<table:table-cell office:value-type="string"><text:p>Full<text:s text:c="1"/>House</text:p></table:table-cell>
<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="25"/>
</table:table-row></table:table>
