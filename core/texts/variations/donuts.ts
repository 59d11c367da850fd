// The translations are model-written.
export const en = {
  donuts_peg_with_disks: 'Stand {peg}, from the bottom up: {disks}.',
  donuts_peg_empty: 'Stand {peg}, empty.',
  donuts_keyboard_help:
    'Donut 1 is the smallest. Choose a stand to lift its top donut, then another stand to put it down.',
  donuts_disk_lifted: 'Lifted donut {disk} from stand {from}.',
  donuts_disk_moved: 'Moved donut {disk} to stand {to}.',
  donuts_disk_put_back: 'Put donut {disk} back on stand {from}.',
  donuts_refused_empty_peg: 'That stand has no donut.',
  donuts_refused_larger_disk: 'A donut cannot go on a larger one.',
  donuts_instructions_goal:
    'Move the donuts until they match the goal picture, in as few moves as you can.',
  donuts_instructions_one_disk: 'Move one donut at a time, from the top of a stand.',
  donuts_instructions_smaller: 'Never put a donut on a larger one.',
  donuts_instructions_pointer: 'Drag a donut, or tap or click one stand and then another.',
  donuts_instructions_keyboard:
    'On a keyboard, press a stand’s number (1, 2, 3…), or use the arrow keys and Enter.',
};

export const de: typeof en = {
  donuts_peg_with_disks: 'Ständer {peg}, von unten nach oben: {disks}.',
  donuts_peg_empty: 'Ständer {peg}, leer.',
  donuts_keyboard_help:
    'Donut 1 ist der kleinste. Wählen Sie einen Ständer, um seinen obersten Donut anzuheben, dann einen anderen, um ihn abzulegen.',
  donuts_disk_lifted: 'Donut {disk} von Ständer {from} angehoben.',
  donuts_disk_moved: 'Donut {disk} auf Ständer {to} gelegt.',
  donuts_disk_put_back: 'Donut {disk} auf Ständer {from} zurückgelegt.',
  donuts_refused_empty_peg: 'Auf diesem Ständer liegt kein Donut.',
  donuts_refused_larger_disk: 'Ein Donut darf nicht auf einen größeren.',
  donuts_instructions_goal:
    'Bewegen Sie die Donuts mit möglichst wenigen Zügen, bis sie wie im Zielbild liegen.',
  donuts_instructions_one_disk: 'Bewegen Sie immer nur den obersten Donut eines Ständers.',
  donuts_instructions_smaller: 'Legen Sie nie einen Donut auf einen größeren.',
  donuts_instructions_pointer:
    'Ziehen Sie einen Donut, oder tippen oder klicken Sie erst auf einen Ständer und dann auf einen anderen.',
  donuts_instructions_keyboard:
    'Auf der Tastatur drücken Sie die Nummer des Ständers (1, 2, 3 …) oder nutzen Pfeiltasten und Eingabetaste.',
};

export const es: typeof en = {
  donuts_peg_with_disks: 'Soporte {peg}, de abajo arriba: {disks}.',
  donuts_peg_empty: 'Soporte {peg}, vacío.',
  donuts_keyboard_help:
    'La rosquilla 1 es la más pequeña. Elija un soporte para levantar su rosquilla superior y luego otro para dejarla.',
  donuts_disk_lifted: 'Rosquilla {disk} levantada del soporte {from}.',
  donuts_disk_moved: 'Rosquilla {disk} colocada en el soporte {to}.',
  donuts_disk_put_back: 'Rosquilla {disk} devuelta al soporte {from}.',
  donuts_refused_empty_peg: 'Ese soporte no tiene rosquillas.',
  donuts_refused_larger_disk: 'Una rosquilla no puede ir sobre otra más grande.',
  donuts_instructions_goal:
    'Mueva las rosquillas hasta que coincidan con la imagen del objetivo, con el menor número de movimientos posible.',
  donuts_instructions_one_disk: 'Mueva una sola rosquilla cada vez: la de arriba de un soporte.',
  donuts_instructions_smaller: 'Nunca ponga una rosquilla sobre otra más grande.',
  donuts_instructions_pointer: 'Arrastre una rosquilla, o pulse un soporte y luego otro.',
  donuts_instructions_keyboard:
    'Con el teclado, pulse el número del soporte (1, 2, 3…) o use las flechas e Intro.',
};

export const fr: typeof en = {
  donuts_peg_with_disks: 'Support {peg}, de bas en haut : {disks}.',
  donuts_peg_empty: 'Support {peg}, vide.',
  donuts_keyboard_help:
    'Le donut 1 est le plus petit. Choisissez un support pour soulever son donut du haut, puis un autre pour le poser.',
  donuts_disk_lifted: 'Donut {disk} soulevé du support {from}.',
  donuts_disk_moved: 'Donut {disk} posé sur le support {to}.',
  donuts_disk_put_back: 'Donut {disk} reposé sur le support {from}.',
  donuts_refused_empty_peg: 'Ce support n’a pas de donut.',
  donuts_refused_larger_disk: 'Un donut ne peut pas aller sur un plus grand.',
  donuts_instructions_goal:
    'Déplacez les donuts pour reproduire l’image du but, en aussi peu de coups que possible.',
  donuts_instructions_one_disk: 'Déplacez un seul donut à la fois, celui du haut d’un support.',
  donuts_instructions_smaller: 'Ne posez jamais un donut sur un plus grand.',
  donuts_instructions_pointer:
    'Faites glisser un donut, ou appuyez sur un support puis sur un autre.',
  donuts_instructions_keyboard:
    'Au clavier, tapez le numéro du support (1, 2, 3…) ou utilisez les flèches et Entrée.',
};
