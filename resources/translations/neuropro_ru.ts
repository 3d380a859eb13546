<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ru_RU">
<context>
    <name></name>
    <message>
        <source>There is not enough memory for this.</source>
        <translation>Для этого не хватает памяти.</translation>
    </message>
    <message>
        <source>“{word}” is neither a file nor a command. See neuropro --help.</source>
        <translation>«{word}» — не файл и не команда. См. neuropro --help.</translation>
    </message>
    <message>
        <source>create a network from a table and train it</source>
        <translation>создать сеть по таблице и обучить ее</translation>
    </message>
    <message>
        <source>search for a small, accurate formula</source>
        <translation>найти короткую и точную формулу</translation>
    </message>
    <message>
        <source>remove inputs, neurons and synapses; binarize</source>
        <translation>сократить входы, нейроны и синапсы; бинаризовать веса</translation>
    </message>
    <message>
        <source>train again, reinitialize, shake, grow, copy, rename or delete a network</source>
        <translation>дообучить, сбросить, встряхнуть, нарастить, скопировать, переименовать или удалить сеть</translation>
    </message>
    <message>
        <source>hold the predictions against known values</source>
        <translation>сравнить прогнозы с фактическими значениями</translation>
    </message>
    <message>
        <source>report a model of risk: AUC, calibration, cut-off and odds ratios</source>
        <translation>отчет о модели риска: AUC, калибровка, порог отсечения и отношения шансов</translation>
    </message>
    <message>
        <source>write a table with the predictions added</source>
        <translation>записать таблицу с прогнозами</translation>
    </message>
    <message>
        <source>find the inputs that give the best answer, or the least cost</source>
        <translation>найти входы, дающие лучший результат или наименьшие затраты</translation>
    </message>
    <message>
        <source>draw the answer over two inputs</source>
        <translation>построить поверхность отклика по двум входам</translation>
    </message>
    <message>
        <source>show how much each input matters</source>
        <translation>показать значимость каждого входа</translation>
    </message>
    <message>
        <source>print the network as a formula</source>
        <translation>вывести сеть в виде формулы</translation>
    </message>
    <message>
        <source>write the network as code, a workbook or a report</source>
        <translation>записать сеть как программу, книгу Excel или отчет</translation>
    </message>
    <message>
        <source>list the project&apos;s networks by size and score</source>
        <translation>перечислить сети проекта с их размером и качеством</translation>
    </message>
    <message>
        <source>look for faults in a table before training</source>
        <translation>проверить таблицу перед обучением</translation>
    </message>
    <message>
        <source>turn a time series into a table of windows</source>
        <translation>превратить временной ряд в таблицу окон</translation>
    </message>
    <message>
        <source>continue a dated column of a table, or the series of a project</source>
        <translation>построить прогноз по столбцу таблицы с датами или по ряду из проекта</translation>
    </message>
    <message>
        <source>read a text network of the nnet emulator</source>
        <translation>прочитать текстовый файл сети эмулятора nnet</translation>
    </message>
    <message>
        <source>write a table in another format</source>
        <translation>записать таблицу в другом формате</translation>
    </message>
    <message>
        <source>print a script that makes the project again</source>
        <translation>вывести скрипт, воссоздающий проект</translation>
    </message>
    <message>
        <source>describe a table or a project</source>
        <translation>описать таблицу или проект</translation>
    </message>
    <message>
        <source>usage: </source>
        <translation>использование: </translation>
    </message>
    <message>
        <source>positional arguments</source>
        <translation>аргументы</translation>
    </message>
    <message>
        <source>options</source>
        <translation>параметры</translation>
    </message>
    <message>
        <source>show this help message and exit</source>
        <translation>показать эту справку</translation>
    </message>
    <message>
        <source>the following arguments are required: %s</source>
        <translation>не заданы обязательные аргументы: %s</translation>
    </message>
    <message>
        <source>unrecognized arguments: %s</source>
        <translation>неизвестные аргументы: %s</translation>
    </message>
    <message>
        <source>argument %(argument_name)s: %(message)s</source>
        <translation>аргумент %(argument_name)s: %(message)s</translation>
    </message>
    <message>
        <source>expected one argument</source>
        <translation>нужно одно значение</translation>
    </message>
    <message>
        <source>invalid %(type)s value: %(value)r</source>
        <translation>недопустимое значение типа %(type)s: %(value)r</translation>
    </message>
    <message>
        <source>invalid choice: %(value)r (choose from %(choices)s)</source>
        <translation>недопустимое значение %(value)r (возможны: %(choices)s)</translation>
    </message>
    <message>
        <source>{problem}. See {command} --help.</source>
        <translation>{problem}. См. {command} --help.</translation>
    </message>
    <message>
        <source>reading the table; each is worked out if not given</source>
        <translation>чтение таблицы; что не задано, определяется автоматически</translation>
    </message>
    <message>
        <source>such as cp1251, cp866 or utf-8</source>
        <translation>например, cp1251, cp866 или utf-8</translation>
    </message>
    <message>
        <source>one character, “tab”, or “fixed” for aligned columns</source>
        <translation>один символ, «tab» или «fixed» для выровненных столбцов</translation>
    </message>
    <message>
        <source>the decimal mark: a point or a comma</source>
        <translation>десятичный разделитель: точка или запятая</translation>
    </message>
    <message>
        <source>the row with the names, or 0 for none</source>
        <translation>строка с именами полей; 0, если ее нет</translation>
    </message>
    <message>
        <source>the sheet of a workbook</source>
        <translation>лист книги</translation>
    </message>
    <message>
        <source>the file in an archive</source>
        <translation>файл в архиве</translation>
    </message>
    <message>
        <source>each row of the file is a field</source>
        <translation>каждая строка файла является полем</translation>
    </message>
    <message>
        <source>leave out the rows that are hidden in the sheet</source>
        <translation>исключить строки, скрытые на листе</translation>
    </message>
    <message>
        <source>number, text or date</source>
        <translation>number (число), text (текст) или date (дата)</translation>
    </message>
    <message>
        <source>how to read 01/02/2024</source>
        <translation>как читать 01/02/2024</translation>
    </message>
    <message>
        <source>read one value as another; with nothing after the sign, as a gap</source>
        <translation>заменить при чтении одно значение другим; если после знака ничего нет — пропуском</translation>
    </message>
    <message>
        <source>computing, filtering and describing; each may be repeated</source>
        <translation>вычисление, отбор и описание; каждый ключ можно повторять</translation>
    </message>
    <message>
        <source>add a column, such as wc=water/cement</source>
        <translation>добавить столбец, например вц=вода/цемент</translation>
    </message>
    <message>
        <source>keep only the rows that meet it, such as “age &gt;= 28”</source>
        <translation>оставить только строки, отвечающие условию, например «возраст &gt;= 28»</translation>
    </message>
    <message>
        <source>a field&apos;s name in full words</source>
        <translation>полное название поля</translation>
    </message>
    <message>
        <source>a field&apos;s unit</source>
        <translation>единица измерения поля</translation>
    </message>
    <message>
        <source>what a code of a field means</source>
        <translation>значение кода в поле</translation>
    </message>
    <message>
        <source>a table, or a project to add the network to</source>
        <translation>таблица или проект, в который добавить сеть</translation>
    </message>
    <message>
        <source>a field to predict; may be repeated</source>
        <translation>прогнозируемое поле; можно указать несколько раз</translation>
    </message>
    <message>
        <source>by default, every usable other field</source>
        <translation>по умолчанию все остальные пригодные поля</translation>
    </message>
    <message>
        <source>numeric fields that are qualitative</source>
        <translation>числовые поля, которые считать качественными</translation>
    </message>
    <message>
        <source>numeric fields that are quantitative, though they look like codes</source>
        <translation>числовые поля, которые считать количественными, хотя они похожи на коды</translation>
    </message>
    <message>
        <source>of the range, or in own units</source>
        <translation>в долях диапазона или в единицах поля</translation>
    </message>
    <message>
        <source>the lead that the right class must have (0.4)</source>
        <translation>требуемый отрыв верного класса (0.4)</translation>
    </message>
    <message>
        <source>of a yes/no output: the state whose risk is given; by default, guessed</source>
        <translation>для выхода «да/нет»: исход, риск которого оценивается; по умолчанию определяется автоматически</translation>
    </message>
    <message>
        <source>the risk above which the answer is the event (0.5)</source>
        <translation>порог отсечения: при риске выше него прогнозируется событие (0.5)</translation>
    </message>
    <message>
        <source>by default, partan</source>
        <translation>по умолчанию partan</translation>
    </message>
    <message>
        <source>the c of each layer (0.1)</source>
        <translation>характеристика c каждого слоя (0.1)</translation>
    </message>
    <message>
        <source>keeps weights small; try 0.1</source>
        <translation>сдерживает рост весов; попробуйте 0.1</translation>
    </message>
    <message>
        <source>the limit on training steps</source>
        <translation>предельное число циклов обучения</translation>
    </message>
    <message>
        <source>rows kept for the honest score (0.2 of a large table)</source>
        <translation>доля строк в тестовой выборке (для большой таблицы 0.2)</translation>
    </message>
    <message>
        <source>hold out the last rows, not random ones</source>
        <translation>взять в тестовую выборку последние строки, а не случайные</translation>
    </message>
    <message>
        <source>use another table as the hold-out</source>
        <translation>взять другую таблицу как тестовую выборку</translation>
    </message>
    <message>
        <source>keep rows with the same value on one side</source>
        <translation>относить строки с одинаковым значением этого поля к одной выборке</translation>
    </message>
    <message>
        <source>hold out the latest rows by this field</source>
        <translation>взять в тестовую выборку самые поздние строки по этому полю</translation>
    </message>
    <message>
        <source>new rows will be of the same shops or sites</source>
        <translation>новые строки будут относиться к тем же магазинам или участкам</translation>
    </message>
    <message>
        <source>look for no subjects and no order of time</source>
        <translation>считать строки независимыми: не искать повторных наблюдений и порядка по времени</translation>
    </message>
    <message>
        <source>skip rows with gaps instead of filling them</source>
        <translation>не заполнять пропуски, а исключать такие строки</translation>
    </message>
    <message>
        <source>the field of follow-up times; the target then says whether the event happened</source>
        <translation>поле со временем наблюдения; выход при этом показывает, наступило ли событие</translation>
    </message>
    <message>
        <source>the time by which the risk is given</source>
        <translation>срок, к которому рассчитывается риск</translation>
    </message>
    <message>
        <source>the target&apos;s levels, from the lowest</source>
        <translation>уровни выхода, начиная с низшего</translation>
    </message>
    <message>
        <source>keep numbers that look like typos or codes for “unknown”</source>
        <translation>не исключать числа, похожие на опечатки или коды «нет данных»</translation>
    </message>
    <message>
        <source>the field that says how much each row counts</source>
        <translation>поле с весами строк</translation>
    </message>
    <message>
        <source>the least and the most that an output can be; leave a side empty for no bound</source>
        <translation>наименьшее и наибольшее возможные значения выхода; одну из границ можно не указывать</translation>
    </message>
    <message>
        <source>make rare classes count as much as common ones</source>
        <translation>уравнять веса редких и частых классов</translation>
    </message>
    <message>
        <source>no output falls when an input rises</source>
        <translation>с ростом входа ни один выход не убывает</translation>
    </message>
    <message>
        <source>the direction in which these inputs move the outputs</source>
        <translation>направление монотонной зависимости выходов от этих входов</translation>
    </message>
    <message>
        <source>the new network&apos;s name</source>
        <translation>имя новой сети</translation>
    </message>
    <message>
        <source>the series; by default, the last field of numbers</source>
        <translation>ряд; по умолчанию последнее числовое поле</translation>
    </message>
    <message>
        <source>how many of the last values each row holds (8)</source>
        <translation>сколько последних значений в каждой строке (8)</translation>
    </message>
    <message>
        <source>use percentage changes, not values</source>
        <translation>брать изменения в процентах, а не значения</translation>
    </message>
    <message>
        <source>how many steps on the output lies (1)</source>
        <translation>на сколько шагов вперед прогнозировать (1)</translation>
    </message>
    <message>
        <source>predict turns of the trend by more than this</source>
        <translation>прогнозировать развороты тренда больше этой величины</translation>
    </message>
    <message>
        <source>a table, or a project with a network trained on windows</source>
        <translation>таблица или проект с сетью, обученной на окнах</translation>
    </message>
    <message>
        <source>the field that dates the rows; by default, it is looked for</source>
        <translation>поле с датами; по умолчанию определяется автоматически</translation>
    </message>
    <message>
        <source>by default, the active one</source>
        <translation>по умолчанию активная</translation>
    </message>
    <message>
        <source>how far ahead; by default, two years of months or quarters</source>
        <translation>горизонт прогноза; для месяцев и кварталов по умолчанию два года</translation>
    </message>
    <message>
        <source>print one JSON object</source>
        <translation>вывести один объект JSON</translation>
    </message>
    <message>
        <source>draw the forecast, as PNG or SVG</source>
        <translation>сохранить график прогноза в PNG или SVG</translation>
    </message>
    <message>
        <source>write a report on it, for Word or as HTML</source>
        <translation>записать отчет о прогнозе для Word или в HTML</translation>
    </message>
    <message>
        <source>write to a file</source>
        <translation>записать в файл</translation>
    </message>
    <message>
        <source>hold an input at a value</source>
        <translation>зафиксировать значение входа</translation>
    </message>
    <message>
        <source>an output, or a formula of outputs and inputs</source>
        <translation>выход или формула от выходов и входов</translation>
    </message>
    <message>
        <source>a value for an output to reach</source>
        <translation>значение, которого должен достичь выход</translation>
    </message>
    <message>
        <source>a condition, such as “y &gt;= 45”</source>
        <translation>ограничение, например «y &gt;= 45»</translation>
    </message>
    <message>
        <source>in place of an input&apos;s training range</source>
        <translation>границы входа вместо его диапазона в обучающей выборке</translation>
    </message>
    <message>
        <source>allow combinations of inputs that are unlike the rows</source>
        <translation>разрешить сочетания входов вне области данных</translation>
    </message>
    <message>
        <source>how many different answers to give (3)</source>
        <translation>сколько разных решений выдать (3)</translation>
    </message>
    <message>
        <source>an input; by default, one that moves the answer most</source>
        <translation>вход; по умолчанию тот, что сильнее всего влияет на отклик</translation>
    </message>
    <message>
        <source>the output; by default, the first</source>
        <translation>выход; по умолчанию первый</translation>
    </message>
    <message>
        <source>a picture, as PNG or SVG, or else a table</source>
        <translation>рисунок PNG или SVG либо таблица</translation>
    </message>
    <message>
        <source>Turn a table into a small neural network that a person can read. With no command, the window opens.</source>
        <translation>Превращает таблицу в небольшую нейронную сеть, понятную человеку. Без команды открывает окно.</translation>
    </message>
    <message>
        <source>show the version</source>
        <translation>показать версию</translation>
    </message>
    <message>
        <source>by default, save in place</source>
        <translation>по умолчанию сохранить в тот же файл</translation>
    </message>
    <message>
        <source>write CSV as a spreadsheet here expects it</source>
        <translation>записать CSV в формате, принятом в электронных таблицах на этом компьютере</translation>
    </message>
    <message>
        <source>the kind of network; an unknown one lists them all</source>
        <translation>вид сети; если указать неизвестный, выводится список</translation>
    </message>
    <message>
        <source>the neurons in each layer</source>
        <translation>число нейронов в каждом слое</translation>
    </message>
    <message>
        <source>any other setting of that kind</source>
        <translation>любой другой параметр сети этого вида</translation>
    </message>
    <message>
        <source>train on every row, and skip rows with gaps</source>
        <translation>обучать на всех строках, исключая строки с пропусками</translation>
    </message>
    <message>
        <source>the most lines of a points card (7)</source>
        <translation>наибольшее число условий в балльной шкале (7)</translation>
    </message>
    <message>
        <source>your own equation for an output; its constants are fitted</source>
        <translation>собственное уравнение для выхода; его коэффициенты оцениваются по данным</translation>
    </message>
    <message>
        <source>the most signals into a neuron, for uniform</source>
        <translation>максимальное число сигналов на нейрон, для uniform</translation>
    </message>
    <message>
        <source>the step between values, for binarize</source>
        <translation>шаг между значениями, для binarize</translation>
    </message>
    <message>
        <source>where to grow</source>
        <translation>какой слой нарастить</translation>
    </message>
    <message>
        <source>how many to add</source>
        <translation>сколько нейронов добавить</translation>
    </message>
    <message>
        <source>the new name, for copy and rename</source>
        <translation>новое имя, для copy и rename</translation>
    </message>
    <message>
        <source>name a syndrome</source>
        <translation>дать имя синдрому</translation>
    </message>
    <message>
        <source>take the found formula nearest to this size</source>
        <translation>взять найденную формулу, ближайшую к этому размеру</translation>
    </message>
    <message>
        <source>with -o: save a copy that holds no rows</source>
        <translation>вместе с -o: сохранить копию без строк данных</translation>
    </message>
    <message>
        <source>by default, the network&apos;s own</source>
        <translation>по умолчанию таблица самой сети</translation>
    </message>
    <message>
        <source>write the result for each row</source>
        <translation>записать результат по каждой строке</translation>
    </message>
    <message>
        <source>keep the table in the project as an external test, for reports</source>
        <translation>сохранить таблицу в проекте как внешнюю выборку для отчетов</translation>
    </message>
    <message>
        <source>the output; by default, the first that gives a risk</source>
        <translation>выход; по умолчанию первый, для которого оценивается риск</translation>
    </message>
    <message>
        <source>try this cut-off in place of the model&apos;s own</source>
        <translation>попробовать этот порог вместо принятого в модели</translation>
    </message>
    <message>
        <source>the table&apos;s column for a field of the network</source>
        <translation>столбец таблицы, соответствующий полю сети</translation>
    </message>
    <message>
        <source>what one of the table&apos;s codes stands for</source>
        <translation>что означает один из кодов таблицы</translation>
    </message>
    <message>
        <source>print the short form, in your own units: as text, or to paste into another program</source>
        <translation>вывести краткую запись в исходных единицах: как текст или для вставки в другую программу</translation>
    </message>
    <message>
        <source>by default, as -o ends</source>
        <translation>по умолчанию по расширению файла в -o</translation>
    </message>
    <message>
        <source>write even if something would be lost</source>
        <translation>записать, даже если что-то будет потеряно</translation>
    </message>
    <message>
        <source>a table of its inputs and then its outputs</source>
        <translation>таблица: сначала входы сети, затем выходы</translation>
    </message>
    <message>
        <source>“{text}” should have the form NAME=VALUE.</source>
        <translation>«{text}» нужно записать в виде ИМЯ=ЗНАЧЕНИЕ.</translation>
    </message>
    <message>
        <source>“{text}” should have the form FIELD:OLD=NEW.</source>
        <translation>«{text}» нужно записать в виде ПОЛЕ:СТАРОЕ=НОВОЕ.</translation>
    </message>
    <message>
        <source>This kind of network has no setting “{name}”. It has: {names}.</source>
        <translation>У сети этого вида нет параметра «{name}». Есть такие: {names}.</translation>
    </message>
    <message>
        <source>“{text}” is not a possible value of {name}.</source>
        <translation>«{text}» — недопустимое значение для «{name}».</translation>
    </message>
    <message>
        <source>“{name}” is not an output.</source>
        <translation>«{name}» — не выходное поле.</translation>
    </message>
    <message>
        <source>This kind of network has a rule of its own, and ignores --{flag}.</source>
        <translation>У сети этого вида свое правило обучения, и --{flag} на нее не действует.</translation>
    </message>
    <message>
        <source>For example, add {flag}</source>
        <translation>Например, добавьте {flag}</translation>
    </message>
    <message>
        <source>There is no kind “{name}”. The kinds are: {kinds}.</source>
        <translation>Вида сети «{name}» нет. Есть такие: {kinds}.</translation>
    </message>
    <message>
        <source>A design of kind “{name}” needs structure={settings}(…).</source>
        <translation>Для сети вида «{name}» нужно задать structure={settings}(…).</translation>
    </message>
    <message>
        <source>“{name}” is not an input.</source>
        <translation>«{name}» — не входное поле.</translation>
    </message>
    <message>
        <source>{path} is being read by this command. Give the output another name.</source>
        <translation>Эта команда читает файл {path}. Дайте результату другое имя.</translation>
    </message>
    <message>
        <source>The file that was there is kept as {backup}.</source>
        <translation>Прежний файл сохранен под именем {backup}.</translation>
    </message>
    <message>
        <source>On noisy data, “neuropro find” usually does better.</source>
        <translation>На зашумленных данных «neuropro find» обычно справляется лучше.</translation>
    </message>
    <message>
        <source>Inputs kept across folds: {shares}.</source>
        <translation>Частота отбора входов при кросс-валидации: {shares}.</translation>
    </message>
    <message>
        <source>“neuropro verbalize” gives every step with every digit.</source>
        <translation>Пошаговую запись без округления выводит «neuropro verbalize».</translation>
    </message>
    <message>
        <source>There is no action “{name}”. The actions are: {actions}.</source>
        <translation>Действия «{name}» нет. Есть такие: {actions}.</translation>
    </message>
    <message>
        <source>--without-data needs -o.</source>
        <translation>Для --without-data нужен -o.</translation>
    </message>
    <message>
        <source>The table and this test are kept in the project, for the report. --no-keep leaves the project alone.</source>
        <translation>Таблица и эта проверка сохранены в проекте и войдут в отчет. С --no-keep проект не меняется.</translation>
    </message>
    <message>
        <source>The test is not kept in the project: {reason}</source>
        <translation>Проверка не сохранена в проекте: {reason}</translation>
    </message>
    <message>
        <source>The data has changed since this network was trained.</source>
        <translation>После обучения этой сети данные изменились.</translation>
    </message>
    <message>
        <source>The table has no known outputs to test against.</source>
        <translation>В таблице нет известных значений выходов, сравнивать не с чем.</translation>
    </message>
    <message>
        <source>The table holds earlier answers, so the new ones are in: {names}.</source>
        <translation>В таблице уже есть прежние прогнозы, поэтому новые записаны в столбцы: {names}.</translation>
    </message>
    <message>
        <source>Rows: {rows}.</source>
        <translation>Строк: {rows}.</translation>
    </message>
    <message>
        <source>Nothing is wrong with the data, as far as these checks can tell.</source>
        <translation>Проверка не выявила в данных ничего подозрительного.</translation>
    </message>
    <message>
        <source>Write to another file, or add --force.</source>
        <translation>Запишите в другой файл или добавьте --force.</translation>
    </message>
    <message>
        <source>Rows: {rows}. The field to predict is “{name}”.</source>
        <translation>Строк: {rows}. Прогнозируемое поле — «{name}».</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Таблицы</translation>
    </message>
    <message>
        <source>Networks</source>
        <translation>Нейронные сети (ИНС)</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>Сеть</translation>
    </message>
    <message>
        <source>Rows: {rows}. Fields: {fields}.</source>
        <translation>Строк: {rows}. Полей: {fields}.</translation>
    </message>
    <message>
        <source>{activity}: cycles {cycles}, solved {solved} of {rows}, weights {weights}</source>
        <translation>{activity}: циклов {cycles}, решено {solved} из {rows}, весов {weights}</translation>
    </message>
    <message>
        <source>Stopped; the best network so far is kept.</source>
        <translation>Остановлено; сохранена лучшая из полученных сетей.</translation>
    </message>
    <message>
        <source>That would cut an output off from every input.</source>
        <translation>Тогда один из выходов потеряет связь со всеми входами.</translation>
    </message>
    <message>
        <source>The network has no such weight.</source>
        <translation>В сети нет такого веса.</translation>
    </message>
    <message>
        <source>This weight must be from {low} to {high}.</source>
        <translation>Этот вес должен быть от {low} до {high}.</translation>
    </message>
    <message>
        <source>Fields, rows and layers are set when a network is created. Create a new one to change them.</source>
        <translation>Поля, строки и слои задаются при создании сети. Чтобы изменить их, создайте новую сеть.</translation>
    </message>
    <message>
        <source>“{setting}” is set when a network is created. Create a new one to change it.</source>
        <translation>Параметр «{setting}» задается при создании сети. Чтобы изменить его, создайте новую сеть.</translation>
    </message>
    <message>
        <source>The network has no such syndrome.</source>
        <translation>В сети нет такого синдрома.</translation>
    </message>
    <message>
        <source>The name “{name}” is already in use.</source>
        <translation>Имя «{name}» уже занято.</translation>
    </message>
    <message>
        <source>{name}: {score} on hold-out rows (95% interval {low} to {high}; rows: {rows}).</source>
        <translation>{name}: {score} на тестовой выборке (95% ДИ от {low} до {high}; строк: {rows}).</translation>
    </message>
    <message>
        <source>{name}: {score} by cross-validation (95% interval {low} to {high}; rows: {rows}).</source>
        <translation>{name}: {score} по кросс-валидации (95% ДИ от {low} до {high}; строк: {rows}).</translation>
    </message>
    <message>
        <source>{name}: {score} on validation rows, which guided training; new rows may do worse.</source>
        <translation>{name}: {score} на проверочной выборке, которая использовалась при обучении; на новых данных качество может быть ниже.</translation>
    </message>
    <message>
        <source>{name}: {score} on the training rows alone; new rows may do much worse.</source>
        <translation>{name}: {score} на обучающей выборке; на новых данных качество может быть намного ниже.</translation>
    </message>
    <message>
        <source>The search found nothing to learn: no formula does better than guessing.</source>
        <translation>Закономерностей не найдено: ни одна формула не точнее наивного прогноза.</translation>
    </message>
    <message>
        <source>A linear model does as well here: the table shows no curved relation worth its weights.</source>
        <translation>Линейная модель здесь не хуже: нелинейной зависимости, которая оправдала бы усложнение, не обнаружено.</translation>
    </message>
    <message>
        <source>On these rows a linear model scores higher than this formula.</source>
        <translation>На этих данных линейная модель точнее этой формулы.</translation>
    </message>
    <message>
        <source>Its answers are right no more often than guessing, but its probabilities do tell something.</source>
        <translation>Доля верных ответов не выше, чем у наивного прогноза, но вероятности классов информативны.</translation>
    </message>
    <message>
        <source>The interval counts subjects, not rows: {count}.</source>
        <translation>Доверительный интервал рассчитан по числу объектов наблюдения ({count}), а не строк.</translation>
    </message>
    <message>
        <source>{name}: {score} on the external table “{table}” (95% interval {low} to {high}; rows: {rows}).</source>
        <translation>{name}: {score} на внешней выборке «{table}» (95% ДИ от {low} до {high}; строк: {rows}).</translation>
    </message>
    <message>
        <source>R² {value}</source>
        <translation>R² {value}</translation>
    </message>
    <message>
        <source>accuracy {value}</source>
        <translation>верных ответов {value}</translation>
    </message>
    <message>
        <source>A linear model: {score}.</source>
        <translation>Линейная модель: {score}.</translation>
    </message>
    <message>
        <source>Guessing: {score}.</source>
        <translation>Наивный прогноз: {score}.</translation>
    </message>
    <message>
        <source>“Same as the last value”: {score}.</source>
        <translation>Повтор последнего значения: {score}.</translation>
    </message>
    <message>
        <source>This is no better than “same as the last value”.</source>
        <translation>Модель не точнее повтора последнего значения.</translation>
    </message>
    <message>
        <source>This is no better than guessing.</source>
        <translation>Модель не точнее наивного прогноза.</translation>
    </message>
    <message>
        <source>On so few rows this may be no better than guessing.</source>
        <translation>Выборка так мала, что преимущество перед наивным прогнозом может быть случайным.</translation>
    </message>
    <message>
        <source>Rows of the rare class “{state}” that it finds: {found} of {rows}.</source>
        <translation>Распознано строк редкого класса «{state}»: {found} из {rows}.</translation>
    </message>
    <message>
        <source>This needs a network with exactly two inputs, both numbers.</source>
        <translation>Нужна сеть ровно с двумя входами, и оба должны быть числовыми.</translation>
    </message>
    <message>
        <source>Cross-validation needs at least {count} different rows.</source>
        <translation>Для кросс-валидации число различных строк должно быть не меньше {count}.</translation>
    </message>
    <message>
        <source>Cross-validating</source>
        <translation>Кросс-валидация</translation>
    </message>
    <message>
        <source>No subject is new in the last rows, so there is nothing to test on.</source>
        <translation>В последних строках нет новых объектов наблюдения, поэтому тестовую выборку составить нельзя.</translation>
    </message>
    <message>
        <source>Rows with equal inputs but different “{name}”: {count}. No network can solve them all.</source>
        <translation>Строк с одинаковыми входами, но разным значением «{name}»: {count}. Ни одна сеть не решит их все.</translation>
    </message>
    <message>
        <source>Rows with equal inputs whose “{name}” differs by more than twice the tolerance: {count}. Solving them all needs a tolerance of at least {least}.</source>
        <translation>Строк с одинаковыми входами, у которых «{name}» различается больше чем на удвоенную точность: {count}. Чтобы решить их все, задайте значение точности не меньше {least}.</translation>
    </message>
    <message>
        <source>Conflicts</source>
        <translation>Противоречия</translation>
    </message>
    <message>
        <source>The most alike rows with unlike “{name}”, which are the hardest to solve: {pairs}.</source>
        <translation>Самые близкие строки с разными значениями «{name}»; их сети решить труднее всего: {pairs}.</translation>
    </message>
    <message>
        <source>Steepest pairs</source>
        <translation>Трудные пары</translation>
    </message>
    <message>
        <source>Duplicates</source>
        <translation>Повторы</translation>
    </message>
    <message>
        <source>Rows that repeat an earlier one: {count}.</source>
        <translation>Строк, повторяющих одну из предыдущих: {count}.</translation>
    </message>
    <message>
        <source>Gaps in “{name}”: {count} of {rows}.</source>
        <translation>Пропусков в поле «{name}»: {count} из {rows}.</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>Пропуски</translation>
    </message>
    <message>
        <source>Class “{state}” of “{name}” is rare (rows: {count}). Add rows, or balance rare classes.</source>
        <translation>Класс «{state}» поля «{name}» встречается редко (строк: {count}). Добавьте строки или уравняйте редкие классы.</translation>
    </message>
    <message>
        <source>Rare classes</source>
        <translation>Редкие классы</translation>
    </message>
    <message>
        <source>“{input}” alone all but gives “{name}”. If it is known only afterwards, leave it out.</source>
        <translation>Поле «{input}» само по себе почти полностью определяет «{name}». Если оно становится известно только задним числом, исключите его.</translation>
    </message>
    <message>
        <source>Giveaways</source>
        <translation>Утечка ответа</translation>
    </message>
    <message>
        <source>Wild cells</source>
        <translation>Грубые ошибки</translation>
    </message>
    <message>
        <source>In “{name}”, these look like typos or codes for “unknown”, and count as gaps: {values} (row numbers: {rows}).</source>
        <translation>В поле «{name}» эти значения похожи на опечатки или коды «нет данных» и считаются пропусками: {values} (номера строк: {rows}).</translation>
    </message>
    <message>
        <source>In “{name}”, cells that look like typos or codes for “unknown” count as gaps (row numbers: {rows}).</source>
        <translation>В поле «{name}» значения, похожие на опечатки или коды «нет данных», считаются пропусками (номера строк: {rows}).</translation>
    </message>
    <message>
        <source>In “{name}”, these look like typos or codes for “unknown”, but count as they stand: {values} (row numbers: {rows}). Correct them or clear them.</source>
        <translation>В поле «{name}» эти значения похожи на опечатки или коды «нет данных», но учтены как есть: {values} (номера строк: {rows}). Исправьте или удалите их.</translation>
    </message>
    <message>
        <source>Outliers</source>
        <translation>Выбросы</translation>
    </message>
    <message>
        <source>The last row is the sum of the others in: {names}. Delete it.</source>
        <translation>В последней строке стоят суммы остальных строк (поля: {names}). Удалите ее.</translation>
    </message>
    <message>
        <source>better</source>
        <translation>лучше</translation>
    </message>
    <message>
        <source>may be chance</source>
        <translation>возможно, случайно</translation>
    </message>
    <message>
        <source>no better</source>
        <translation>не лучше</translation>
    </message>
    <message>
        <source>There are no hold-out rows, so nothing is known of how good this forecast is.</source>
        <translation>Тестовой выборки нет, поэтому качество прогноза неизвестно.</translation>
    </message>
    <message>
        <source>On hold-out rows the network beats “same as the last value”: RMSE {own} against {naive}.</source>
        <translation>На тестовой выборке сеть точнее повтора последнего значения: RMSE {own} против {naive}.</translation>
    </message>
    <message>
        <source>The network is not shown to be any better than “same as the last value”: RMSE on hold-out rows {own} against {naive}.</source>
        <translation>Преимущество сети перед повтором последнего значения не доказано: RMSE на тестовой выборке {own} против {naive}.</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Шаг</translation>
    </message>
    <message>
        <source>Forecast</source>
        <translation>Прогноз</translation>
    </message>
    <message>
        <source>Last value</source>
        <translation>Последнее значение</translation>
    </message>
    <message>
        <source>RMSE of the network</source>
        <translation>RMSE сети</translation>
    </message>
    <message>
        <source>RMSE of the last value</source>
        <translation>RMSE повтора</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Вывод</translation>
    </message>
    <message>
        <source>A forecast needs a network that predicts the later value in a window table.</source>
        <translation>Нужна сеть, которая прогнозирует будущее значение по таблице окон.</translation>
    </message>
    <message>
        <source>The input “{name}” is not a past value of the series, so its future is unknown.</source>
        <translation>Вход «{name}» — не прошлое значение ряда, поэтому его будущее неизвестно.</translation>
    </message>
    <message>
        <source>Train the network first.</source>
        <translation>Сначала обучите сеть.</translation>
    </message>
    <message>
        <source>A forecast has from 1 to {most} steps.</source>
        <translation>Число шагов прогноза должно быть от 1 до {most}.</translation>
    </message>
    <message>
        <source>The series is too short for a forecast.</source>
        <translation>Ряд слишком короток для прогноза.</translation>
    </message>
    <message>
        <source>Training never saw {name} = {states}; it counts as a gap.</source>
        <translation>В обучающей выборке не встречалось {name} = {states}; такое значение считается пропуском.</translation>
    </message>
    <message>
        <source>{part} has no finite value.</source>
        <translation>{part} не имеет конечного значения.</translation>
    </message>
    <message>
        <source>Rows with no answer, because the equation is undefined for their values: {count}.</source>
        <translation>Строк без прогноза, для которых уравнение не определено: {count}.</translation>
    </message>
    <message>
        <source>In the first of them: {cause}</source>
        <translation>В первой из них {cause}</translation>
    </message>
    <message>
        <source>Rows answered with gaps filled in: {count}.</source>
        <translation>Строк, в которых для прогноза заполнены пропуски: {count}.</translation>
    </message>
    <message>
        <source>Rows with no answer, for want of inputs: {count}.</source>
        <translation>Строк без прогноза из-за нехватки входных данных: {count}.</translation>
    </message>
    <message>
        <source>Rows with a value outside the training range: {count}.</source>
        <translation>Строк со значением вне диапазона обучающей выборки: {count}.</translation>
    </message>
    <message>
        <source>{field} is {value}</source>
        <translation>{field} = {value}</translation>
    </message>
    <message>
        <source>{field} is not {value}</source>
        <translation>{field} ≠ {value}</translation>
    </message>
    <message>
        <source>{field} is at least {value}</source>
        <translation>{field} не меньше {value}</translation>
    </message>
    <message>
        <source>{field} is at most {value}</source>
        <translation>{field} не больше {value}</translation>
    </message>
    <message>
        <source>{field} is the same as {value}</source>
        <translation>{field} совпадает с {value}</translation>
    </message>
    <message>
        <source>{field} differs from {value}</source>
        <translation>{field} отличается от {value}</translation>
    </message>
    <message>
        <source>{first} or {second}</source>
        <translation>{first} или {second}</translation>
    </message>
    <message>
        <source>{first} and {second}</source>
        <translation>{first} и {second}</translation>
    </message>
    <message>
        <source>{condition} (counts as {count})</source>
        <translation>{condition} (считается за {count})</translation>
    </message>
    <message>
        <source>exactly {count} of: {conditions}</source>
        <translation>выполнено условий ровно {count} из следующих: {conditions}</translation>
    </message>
    <message>
        <source>at least {count} of: {conditions}</source>
        <translation>выполнено условий не меньше {count} из следующих: {conditions}</translation>
    </message>
    <message>
        <source>{field} is {state} if {condition}.</source>
        <translation>{field} = {state}, если {condition}.</translation>
    </message>
    <message>
        <source>Otherwise {field} is {state} if {condition}.</source>
        <translation>Иначе {field} = {state}, если {condition}.</translation>
    </message>
    <message>
        <source>{field} is also {state} if {condition}.</source>
        <translation>Также {field} = {state}, если {condition}.</translation>
    </message>
    <message>
        <source>Otherwise {field} is {state}.</source>
        <translation>Иначе {field} = {state}.</translation>
    </message>
    <message>
        <source>Rows on which this agrees with the network: {count} of {total} ({share}).</source>
        <translation>Строк, на которых правило совпадает с сетью: {count} из {total} ({share}).</translation>
    </message>
    <message>
        <source>Combinations of input values on which it agrees: {count} of {total} ({share}).</source>
        <translation>Сочетаний входных значений, на которых оно совпадает: {count} из {total} ({share}).</translation>
    </message>
    <message>
        <source>Hold-out</source>
        <translation>Тестовая</translation>
    </message>
    <message>
        <source>New rows</source>
        <translation>Новые строки</translation>
    </message>
    <message>
        <source>Cross-validation</source>
        <translation>Кросс-валидация</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>Проверочная</translation>
    </message>
    <message>
        <source>Training rows</source>
        <translation>Обучающая</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>Исключенные</translation>
    </message>
    <message>
        <source>outside the training range</source>
        <translation>вне диапазона данных</translation>
    </message>
    <message>
        <source>gap filled</source>
        <translation>пропуск заполнен</translation>
    </message>
    <message>
        <source>unseen state</source>
        <translation>новая категория</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>Строка</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>Выборка</translation>
    </message>
    <message>
        <source>{name}: value</source>
        <translation>{name}: значение</translation>
    </message>
    <message>
        <source>{name}: prediction</source>
        <translation>{name}: прогноз</translation>
    </message>
    <message>
        <source>{name}: error</source>
        <translation>{name}: ошибка</translation>
    </message>
    <message>
        <source>{name}: confidence, %</source>
        <translation>{name}: уверенность, %</translation>
    </message>
    <message>
        <source>{name}: mark</source>
        <translation>{name}: итог</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Примечание</translation>
    </message>
    <message>
        <source>gap</source>
        <translation>пропуск</translation>
    </message>
    <message>
        <source>Lead over the other classes</source>
        <translation>Отрыв от других классов</translation>
    </message>
    <message>
        <source>Probability</source>
        <translation>Вероятность</translation>
    </message>
    <message>
        <source>Lead of {state}</source>
        <translation>Отрыв класса {state}</translation>
    </message>
    <message>
        <source>Probability of {state}</source>
        <translation>Вероятность класса {state}</translation>
    </message>
    <message>
        <source>{name}_unknown</source>
        <translation>{name}_пропуск</translation>
    </message>
    <message>
        <source>(other)</source>
        <translation>(прочие)</translation>
    </message>
    <message>
        <source>These fields need {count} signals, and the limit is {most}. “{name}” alone needs {own}.</source>
        <translation>Для этих полей нужно слишком много сигналов: {count} при пределе {most}. Из них на поле «{name}» приходится {own}.</translation>
    </message>
    <message>
        <source>Gradient descent</source>
        <translation>Градиентный спуск</translation>
    </message>
    <message>
        <source>Modified ParTan</source>
        <translation>Модифицированный ParTan</translation>
    </message>
    <message>
        <source>Conjugate gradients</source>
        <translation>Метод сопряженных градиентов</translation>
    </message>
    <message>
        <source>BFGS</source>
        <translation>BFGS-метод</translation>
    </message>
    <message>
        <source>Levenberg–Marquardt</source>
        <translation>Метод Левенберга — Марквардта</translation>
    </message>
    <message>
        <source>Tolerance, as a share of the range</source>
        <translation>Точность, доля диапазона</translation>
    </message>
    <message>
        <source>Reliability</source>
        <translation>Надежность</translation>
    </message>
    <message>
        <source>The lead that the right class must have over the next one.</source>
        <translation>Насколько верный класс должен опережать следующий за ним.</translation>
    </message>
    <message>
        <source>The risk above which the answer is the event.</source>
        <translation>При риске выше этого порога прогнозируется событие.</translation>
    </message>
    <message>
        <source>The direction of “{name}” is 1, -1 or 0.</source>
        <translation>Направление для поля «{name}» задается числом 1, -1 или 0.</translation>
    </message>
    <message>
        <source>The bounds of “{name}” are two numbers, the lower first.</source>
        <translation>Границы поля «{name}» — это два числа, сначала меньшее.</translation>
    </message>
    <message>
        <source>Hold-out share</source>
        <translation>Доля тестовой выборки</translation>
    </message>
    <message>
        <source>Rows that play no part in training and give the honest score. By default a fifth of a large table.</source>
        <translation>Эти строки не участвуют в обучении и дают независимую оценку качества. По умолчанию — пятая часть большой таблицы.</translation>
    </message>
    <message>
        <source>Hold out the last rows</source>
        <translation>Тестировать на последних строках</translation>
    </message>
    <message>
        <source>For rows in order of time: test on the latest ones.</source>
        <translation>Если строки упорядочены по времени, в тестовую выборку идут самые поздние.</translation>
    </message>
    <message>
        <source>Keep validation rows</source>
        <translation>Выделять проверочную выборку</translation>
    </message>
    <message>
        <source>From 100 rows up, a fifth of the training rows only tell when to stop, so that noise is not learned.</source>
        <translation>Если строк не меньше 100, пятая часть обучающей выборки служит только для выбора момента остановки: это защищает от переобучения.</translation>
    </message>
    <message>
        <source>Fill gaps in inputs</source>
        <translation>Заполнять пропуски во входах</translation>
    </message>
    <message>
        <source>A gap takes the median or the commonest state of the training rows. Otherwise its row is skipped.</source>
        <translation>Пропуск заменяется медианой или самой частой категорией обучающей выборки. Без этого флажка строка исключается.</translation>
    </message>
    <message>
        <source>Keep wild cells</source>
        <translation>Не исключать грубые ошибки</translation>
    </message>
    <message>
        <source>A number that looks like a typo or a code for “unknown” counts as a gap, unless this is ticked.</source>
        <translation>Число, похожее на опечатку или на код «нет данных», считается пропуском, если этот флажок не установлен.</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>Метод оптимизации</translation>
    </message>
    <message>
        <source>How the weights are improved.</source>
        <translation>Алгоритм подстройки весов.</translation>
    </message>
    <message>
        <source>Weight penalty</source>
        <translation>Штраф за веса</translation>
    </message>
    <message>
        <source>Keeps weights small, so that the network follows noise less. Try 0.1.</source>
        <translation>Сдерживает рост весов, чтобы сеть меньше подстраивалась под шум. Попробуйте 0,1.</translation>
    </message>
    <message>
        <source>Balance rare classes</source>
        <translation>Уравнять редкие классы</translation>
    </message>
    <message>
        <source>Each class counts equally, however few rows it has.</source>
        <translation>Все классы получают одинаковый вес независимо от числа строк в них.</translation>
    </message>
    <message>
        <source>Cycle limit</source>
        <translation>Предел числа циклов</translation>
    </message>
    <message>
        <source>Training ends after so many steps.</source>
        <translation>Наибольшее число шагов обучения.</translation>
    </message>
    <message>
        <source>Number of neurons</source>
        <translation>Число нейронов</translation>
    </message>
    <message>
        <source>The neurons in each layer.</source>
        <translation>Число нейронов в каждом слое.</translation>
    </message>
    <message>
        <source>Characteristic c</source>
        <translation>Характеристика</translation>
    </message>
    <message>
        <source>The constant in A/(c+|A|). The smaller it is, the more sharply a neuron switches.</source>
        <translation>Константа c в A/(c+|A|). Чем она меньше, тем резче переключается нейрон.</translation>
    </message>
    <message>
        <source>Monotone</source>
        <translation>Монотонность</translation>
    </message>
    <message>
        <source>No output falls when an input rises.</source>
        <translation>С ростом входа ни один выход не убывает.</translation>
    </message>
    <message>
        <source>A network has from 1 to {most} layers.</source>
        <translation>Число слоев сети должно быть от 1 до {most}.</translation>
    </message>
    <message>
        <source>The seed must be 0 or more.</source>
        <translation>Зерно генератора не может быть отрицательным.</translation>
    </message>
    <message>
        <source>The table has no field “{name}”. It has: {fields}.</source>
        <translation>В таблице нет поля «{name}». Есть такие: {fields}.</translation>
    </message>
    <message>
        <source>Field “{name}” holds codes, not amounts.</source>
        <translation>Поле «{name}» содержит коды категорий, а не количественные значения.</translation>
    </message>
    <message>
        <source>it names the subjects</source>
        <translation>в нем идентификаторы объектов наблюдения</translation>
    </message>
    <message>
        <source>it is the time until “{output}” or censoring</source>
        <translation>это время до события «{output}» или до цензурирования</translation>
    </message>
    <message>
        <source>it is tied to the output by a formula</source>
        <translation>оно связано с выходным полем формулой</translation>
    </message>
    <message>
        <source>Field “{name}”, row {row}: “{text}” is not a number. Correct the cell or clear it.</source>
        <translation>Поле «{name}», строка {row}: «{text}» — не число. Исправьте или очистите ячейку.</translation>
    </message>
    <message>
        <source>Field “{name}”, row {row}: “{text}” is not a number. Such cells: {count}. Replace them.</source>
        <translation>Поле «{name}», строка {row}: «{text}» — не число. Таких ячеек: {count}. Замените их.</translation>
    </message>
    <message>
        <source>it has only one value</source>
        <translation>в нем только одно значение</translation>
    </message>
    <message>
        <source>it is empty</source>
        <translation>оно пустое</translation>
    </message>
    <message>
        <source>it is only kept for plotting the series</source>
        <translation>оно нужно только для графика ряда</translation>
    </message>
    <message>
        <source>it holds dates</source>
        <translation>в нем даты</translation>
    </message>
    <message>
        <source>it names the rows</source>
        <translation>в нем названия строк</translation>
    </message>
    <message>
        <source>it has too many states</source>
        <translation>в нем слишком много категорий</translation>
    </message>
    <message>
        <source>it numbers the rows</source>
        <translation>в нем номера строк</translation>
    </message>
    <message>
        <source>Field “{name}” is set aside: {reason}.</source>
        <translation>Поле «{name}» не используется: {reason}.</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>Любой</translation>
    </message>
    <message>
        <source>Equation</source>
        <translation>Уравнение</translation>
    </message>
    <message>
        <source>Shrunken regression</source>
        <translation>Гребневая регрессия</translation>
    </message>
    <message>
        <source>Textbook regression</source>
        <translation>Обычная регрессия</translation>
    </message>
    <message>
        <source>Points card</source>
        <translation>Балльная шкала</translation>
    </message>
    <message>
        <source>Most weights</source>
        <translation>Весов не больше</translation>
    </message>
    <message>
        <source>The formula has no more synapses and biases than this.</source>
        <translation>Наибольшее число весов (коэффициентов) в формуле.</translation>
    </message>
    <message>
        <source>Most inputs</source>
        <translation>Входов не больше</translation>
    </message>
    <message>
        <source>The formula uses no more fields than this.</source>
        <translation>Наибольшее число полей в формуле.</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>Вид формулы</translation>
    </message>
    <message>
        <source>The forms of formula that the search may offer.</source>
        <translation>Среди формул какого вида вести поиск.</translation>
    </message>
    <message>
        <source>Own equation</source>
        <translation>Свое уравнение</translation>
    </message>
    <message>
        <source>Such as a*x/(b+x). Words that are not fields are constants, which are fitted without starting values.</source>
        <translation>Например, a*x/(b+x). Имена, которых нет среди полей, считаются коэффициентами; начальные приближения для них не нужны.</translation>
    </message>
    <message>
        <source>Most conditions</source>
        <translation>Условий не больше</translation>
    </message>
    <message>
        <source>A points card has no more lines than this. By default, seven.</source>
        <translation>Наибольшее число условий в балльной шкале. По умолчанию семь.</translation>
    </message>
    <message>
        <source>The table has no rows.</source>
        <translation>В таблице нет строк.</translation>
    </message>
    <message>
        <source>Choose at least one output field.</source>
        <translation>Выберите хотя бы одно выходное поле.</translation>
    </message>
    <message>
        <source>Choose at least one input field.</source>
        <translation>Выберите хотя бы одно входное поле.</translation>
    </message>
    <message>
        <source>This kind of network cannot keep an input rising or falling.</source>
        <translation>Сеть этого вида не может быть монотонной по входу.</translation>
    </message>
    <message>
        <source>Field “{name}” cannot be both an input and an output.</source>
        <translation>Поле «{name}» не может быть и входным, и выходным.</translation>
    </message>
    <message>
        <source>Field “{name}” holds the rows&apos; weights, so it cannot be an input or an output.</source>
        <translation>В поле «{name}» записаны веса строк, поэтому оно не может быть ни входом, ни выходом.</translation>
    </message>
    <message>
        <source>The tolerance of “{name}” must be from 0 to its range, {range}.</source>
        <translation>Точность поля «{name}» должна быть от 0 до ширины его диапазона ({range}).</translation>
    </message>
    <message>
        <source>No row can train: each lacks an output or its inputs.</source>
        <translation>Нет строк для обучения: в каждой пропущено значение выхода или входов.</translation>
    </message>
    <message>
        <source>The neurons in each hidden layer, if any.</source>
        <translation>Число нейронов в каждом скрытом слое, если они есть.</translation>
    </message>
    <message>
        <source>Neuron function</source>
        <translation>Функция нейронов</translation>
    </message>
    <message>
        <source>Of every layer, the output layer too.</source>
        <translation>Для всех слоев, включая выходной.</translation>
    </message>
    <message>
        <source>Logistic, 0 to 1</source>
        <translation>Логистическая, от 0 до 1</translation>
    </message>
    <message>
        <source>Bipolar logistic, -1 to 1</source>
        <translation>Биполярная логистическая, от -1 до 1</translation>
    </message>
    <message>
        <source>Hyperbolic tangent</source>
        <translation>Гиперболический тангенс</translation>
    </message>
    <message>
        <source>Linear</source>
        <translation>Линейная</translation>
    </message>
    <message>
        <source>Slope</source>
        <translation>Крутизна</translation>
    </message>
    <message>
        <source>The weighted sum is multiplied by this.</source>
        <translation>На это число умножается взвешенная сумма.</translation>
    </message>
    <message>
        <source>Learning rule</source>
        <translation>Правило обучения</translation>
    </message>
    <message>
        <source>The optimizer is the fastest. The settings below are for the row-by-row rules.</source>
        <translation>Быстрее всего обучает метод оптимизации. Параметры ниже относятся к построчным правилам.</translation>
    </message>
    <message>
        <source>The chosen optimizer</source>
        <translation>Выбранный метод оптимизации</translation>
    </message>
    <message>
        <source>Row by row, fixed rate</source>
        <translation>Построчно, постоянная скорость</translation>
    </message>
    <message>
        <source>Row by row, automatic rate</source>
        <translation>Построчно, автоподбор скорости</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>Скорость обучения</translation>
    </message>
    <message>
        <source>For the rule with a fixed rate.</source>
        <translation>Для правила с постоянной скоростью.</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>Момент</translation>
    </message>
    <message>
        <source>The share of the last change that is kept.</source>
        <translation>Какая доля прошлого изменения сохраняется.</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>Период</translation>
    </message>
    <message>
        <source>The epochs between changes of the automatic rate.</source>
        <translation>Число эпох между изменениями скорости при автоподборе.</translation>
    </message>
    <message>
        <source>Lowest rate</source>
        <translation>Наименьшая скорость</translation>
    </message>
    <message>
        <source>For the automatic rate.</source>
        <translation>Для автоподбора скорости.</translation>
    </message>
    <message>
        <source>Highest rate</source>
        <translation>Наибольшая скорость</translation>
    </message>
    <message>
        <source>Error threshold</source>
        <translation>Порог ошибки</translation>
    </message>
    <message>
        <source>Training ends when the mean squared error is this small.</source>
        <translation>Обучение заканчивается, когда средний квадрат ошибки снизится до этой величины.</translation>
    </message>
    <message>
        <source>A network has at most {most} hidden layers.</source>
        <translation>Скрытых слоев в сети может быть не больше {most}.</translation>
    </message>
    <message>
        <source>The lowest rate must not exceed the highest.</source>
        <translation>Наименьшая скорость не должна превышать наибольшую.</translation>
    </message>
    <message>
        <source>These neurons answer from {low} to 1, and “{name}” goes beyond that. Let the numbers be scaled.</source>
        <translation>Эти нейроны выдают значения от {low} до 1, а поле «{name}» выходит за эти пределы. Включите «Нормировать числа».</translation>
    </message>
    <message>
        <source>Mean squared error: {error}. Learning rate: {rate}.</source>
        <translation>Средний квадрат ошибки: {error}. Скорость обучения: {rate}.</translation>
    </message>
    <message>
        <source>Classic backpropagation</source>
        <translation>Обратное распространение ошибки</translation>
    </message>
    <message>
        <source>Layers of logistic or tanh neurons with unbounded weights, as in the textbooks.</source>
        <translation>Слои логистических нейронов или нейронов tanh с неограниченными весами, как в учебниках.</translation>
    </message>
    <message>
        <source>Form of the functions</source>
        <translation>Вид функций</translation>
    </message>
    <message>
        <source>Interpolated functions give back the training rows exactly, but do badly on new ones.</source>
        <translation>Интерполированные функции точно воспроизводят обучающую выборку, но плохо работают на новых данных.</translation>
    </message>
    <message>
        <source>Chosen by validation</source>
        <translation>По проверочной выборке</translation>
    </message>
    <message>
        <source>Smoothed</source>
        <translation>Сглаженные</translation>
    </message>
    <message>
        <source>Interpolated</source>
        <translation>Интерполированные</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Число узлов</translation>
    </message>
    <message>
        <source>Of a smoothed function. Two make a straight line.</source>
        <translation>Число узлов сглаженной функции. Два узла дают прямую.</translation>
    </message>
    <message>
        <source>Candidate rows</source>
        <translation>Строк-кандидатов</translation>
    </message>
    <message>
        <source>A smoothed neuron is built on the most useful of so many longest rows.</source>
        <translation>Из скольких строк с наибольшей нормой выбирается лучшая для построения сглаженного нейрона.</translation>
    </message>
    <message>
        <source>Interpolated functions can hold at most {count} of these rows.</source>
        <translation>Для интерполированных функций число строк должно быть не больше {count}.</translation>
    </message>
    <message>
        <source>The functions are smoothed; nodes in each: {nodes}.</source>
        <translation>Функции сглажены; узлов в каждой: {nodes}.</translation>
    </message>
    <message>
        <source>The functions are interpolated.</source>
        <translation>Функции интерполированы.</translation>
    </message>
    <message>
        <source>FTF (tabular functions)</source>
        <translation>ФТФ (табличные функции)</translation>
    </message>
    <message>
        <source>Trained in a fixed number of steps. Each neuron&apos;s function is a table, which can be plotted.</source>
        <translation>Обучается за заранее известное число шагов. Функция каждого нейрона — таблица, по которой можно построить график.</translation>
    </message>
    <message>
        <source>Gaussian classifier</source>
        <translation>Гауссов классификатор</translation>
    </message>
    <message>
        <source>One layer whose weights are worked out from each class&apos;s means, with no iteration.</source>
        <translation>Один слой, веса которого вычисляются по средним каждого класса, без итераций.</translation>
    </message>
    <message>
        <source>Passes through the training rows. If it is left empty: 200, or fewer on a large table.</source>
        <translation>Число проходов по обучающей выборке. Если не задано — 200, а для большой таблицы меньше.</translation>
    </message>
    <message>
        <source>If it is left empty: 4 clusters or, with an output, up to 8 neurons for each class.</source>
        <translation>Если не задано — 4 кластера, а при наличии выхода — до 8 нейронов на класс.</translation>
    </message>
    <message>
        <source>How far the winner moves towards a row.</source>
        <translation>Насколько веса нейрона-победителя сдвигаются к входному вектору.</translation>
    </message>
    <message>
        <source>The rate decays</source>
        <translation>Снижать скорость</translation>
    </message>
    <message>
        <source>It falls to a hundredth by the last epoch.</source>
        <translation>К последней эпохе скорость уменьшается в сто раз.</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>Число эпох</translation>
    </message>
    <message>
        <source>Normalise the rows</source>
        <translation>Нормировать строки</translation>
    </message>
    <message>
        <source>An added constant signal keeps rows apart that differ only in length.</source>
        <translation>Добавочный постоянный сигнал позволяет различать строки, отличающиеся только длиной.</translation>
    </message>
    <message>
        <source>To unit length, with an added signal</source>
        <translation>К единичной длине, с добавочным сигналом</translation>
    </message>
    <message>
        <source>To unit length</source>
        <translation>К единичной длине</translation>
    </message>
    <message>
        <source>Not at all</source>
        <translation>Не нормировать</translation>
    </message>
    <message>
        <source>First weights</source>
        <translation>Начальные веса</translation>
    </message>
    <message>
        <source>Neuron by neuron, one for each input signal. If there are none, neurons start at random rows.</source>
        <translation>По порядку нейронов, по одному весу на входной сигнал. Если не заданы, берутся случайные строки таблицы.</translation>
    </message>
    <message>
        <source>In the Kohonen layer.</source>
        <translation>В слое Кохонена.</translation>
    </message>
    <message>
        <source>Winners</source>
        <translation>Число победителей</translation>
    </message>
    <message>
        <source>With more than one, the answer is interpolated among the best.</source>
        <translation>Если победителей несколько, ответ интерполируется между ними.</translation>
    </message>
    <message>
        <source>First instar rate</source>
        <translation>Начальная скорость входных звезд</translation>
    </message>
    <message>
        <source>It falls to a hundredth.</source>
        <translation>За время обучения уменьшается в сто раз.</translation>
    </message>
    <message>
        <source>First outstar rate</source>
        <translation>Начальная скорость выходных звезд</translation>
    </message>
    <message>
        <source>Conscience</source>
        <translation>Чувство справедливости</translation>
    </message>
    <message>
        <source>A neuron that wins more than its share is held back.</source>
        <translation>Нейрон, который побеждает слишком часто, временно уступает другим.</translation>
    </message>
    <message>
        <source>Convex-combination start</source>
        <translation>Метод выпуклой комбинации</translation>
    </message>
    <message>
        <source>All neurons and rows start at one point and spread out.</source>
        <translation>Вначале все векторы весов и входные векторы совпадают, а затем постепенно расходятся.</translation>
    </message>
    <message>
        <source>Input noise</source>
        <translation>Шум на входах</translation>
    </message>
    <message>
        <source>Its size at the start, where inputs run from -1 to 1. It fades.</source>
        <translation>Начальная амплитуда шума при входах от -1 до 1. Постепенно уменьшается.</translation>
    </message>
    <message>
        <source>There must be more neurons than winners.</source>
        <translation>Нейронов должно быть больше, чем победителей.</translation>
    </message>
    <message>
        <source>First weights: each neuron needs {each}, one for each input signal, but there are {count} in all.</source>
        <translation>Начальные веса: каждому нейрону нужно {each}, по одному на входной сигнал, а всего задано {count}.</translation>
    </message>
    <message>
        <source>Each class needs a neuron, so there must be at least {count}.</source>
        <translation>Каждому классу нужен нейрон, поэтому их должно быть не меньше {count}.</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>Кластер</translation>
    </message>
    <message>
        <source>Neurons that never won: {numbers}.</source>
        <translation>Нейроны, которые ни разу не победили: {numbers}.</translation>
    </message>
    <message>
        <source>Grossberg&apos;s instars</source>
        <translation>Входные звезды Гроссберга</translation>
    </message>
    <message>
        <source>Neurons that each move towards the rows they win. With no output they find clusters.</source>
        <translation>Веса каждого нейрона сдвигаются к примерам, на которых он побеждает. Без выходного поля сеть ищет кластеры.</translation>
    </message>
    <message>
        <source>Counter-propagation</source>
        <translation>Встречное распространение</translation>
    </message>
    <message>
        <source>A Kohonen layer finds the nearest typical row, and its outstar gives the answer.</source>
        <translation>Слой Кохонена находит ближайший эталон, а связанная с ним выходная звезда дает ответ.</translation>
    </message>
    <message>
        <source>Hamming network</source>
        <translation>Сеть Хэмминга</translation>
    </message>
    <message>
        <source>Stores one pattern for each class and recognises the nearest, even through noise.</source>
        <translation>Хранит по одному эталону на класс и находит ближайший даже для зашумленного образа.</translation>
    </message>
    <message>
        <source>Scale the numbers</source>
        <translation>Нормировать числа</translation>
    </message>
    <message>
        <source>Each number is brought to the range that suits the neurons. Otherwise it is used as it is.</source>
        <translation>Каждое число приводится к диапазону, удобному для нейронов. Иначе оно подается как есть.</translation>
    </message>
    <message>
        <source>The most passes through the training rows.</source>
        <translation>Наибольшее число проходов по обучающей выборке.</translation>
    </message>
    <message>
        <source>This kind of network predicts only one field. Counter-propagation can predict several.</source>
        <translation>Сеть этого вида прогнозирует только одно поле. Несколько полей может прогнозировать сеть встречного распространения.</translation>
    </message>
    <message>
        <source>This kind of network predicts classes, and “{name}” is a number. Mark it as qualitative.</source>
        <translation>Сеть этого вида прогнозирует классы, а поле «{name}» количественное. Сделайте его качественным.</translation>
    </message>
    <message>
        <source>No training row has {name} = {state} any more. Create the network again.</source>
        <translation>В обучающей выборке больше нет строк с {name} = {state}. Создайте сеть заново.</translation>
    </message>
    <message>
        <source>NeuroPro network</source>
        <translation>Сеть NeuroPro</translation>
    </message>
    <message>
        <source>Layers of A/(c+|A|) neurons with weights from -1 to 1, which can be simplified down to a formula.</source>
        <translation>Слои нейронов A/(c+|A|) с весами от -1 до 1. Такую сеть можно упростить до формулы.</translation>
    </message>
    <message>
        <source>If it is left empty, a rate is chosen that suits the size of the inputs.</source>
        <translation>Если не задана, подбирается по величине входов.</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Выход</translation>
    </message>
    <message>
        <source>Automatic is a bipolar threshold where every output has two classes, and otherwise linear.</source>
        <translation>Автоматически выбирается биполярная пороговая функция, если у каждого выхода два класса, иначе линейная.</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Автоматически</translation>
    </message>
    <message>
        <source>Bipolar threshold, -1 or 1</source>
        <translation>Биполярная пороговая, -1 или 1</translation>
    </message>
    <message>
        <source>Binary threshold, 0 or 1</source>
        <translation>Бинарная пороговая, 0 или 1</translation>
    </message>
    <message>
        <source>Shuffle the rows</source>
        <translation>Перемешивать строки</translation>
    </message>
    <message>
        <source>Otherwise they are taken in the table&apos;s order.</source>
        <translation>Иначе они берутся в том же порядке, что в таблице.</translation>
    </message>
    <message>
        <source>Rate 1/k</source>
        <translation>Скорость 1/k</translation>
    </message>
    <message>
        <source>The k-th row is learned at the rate 1/k, once that is the lower one.</source>
        <translation>На k-м примере скорость обучения равна 1/k, если это меньше заданной.</translation>
    </message>
    <message>
        <source>A threshold tells classes, and “{name}” is a number. Choose the linear output.</source>
        <translation>Пороговая функция годится только для классов, а поле «{name}» количественное. Выберите линейный выход.</translation>
    </message>
    <message>
        <source>Mean squared error: {error}.</source>
        <translation>Средний квадрат ошибки: {error}.</translation>
    </message>
    <message>
        <source>Rosenblatt&apos;s perceptron</source>
        <translation>Персептрон Розенблатта</translation>
    </message>
    <message>
        <source>One layer that learns from its mistakes. It solves classes that a straight line can separate.</source>
        <translation>Один слой, обучаемый методом коррекции ошибок. Различает линейно разделимые классы.</translation>
    </message>
    <message>
        <source>Hebb&apos;s rule</source>
        <translation>Правило Хебба</translation>
    </message>
    <message>
        <source>One layer whose weights add up input times target, in a single pass.</source>
        <translation>Один слой, веса которого за один проход накапливают произведения входа на требуемый выход.</translation>
    </message>
    <message>
        <source>Adaline (Widrow–Hoff)</source>
        <translation>Адалин (Уидроу — Хофф)</translation>
    </message>
    <message>
        <source>One layer that lowers the squared error of its sums, row by row.</source>
        <translation>Один слой, который на каждом примере уменьшает квадрат ошибки взвешенной суммы.</translation>
    </message>
    <message>
        <source>The table lacks inputs that the network needs: {names}.</source>
        <translation>В таблице нет нужных сети входных полей: {names}.</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>Длина</translation>
    </message>
    <message>
        <source>The length of the row</source>
        <translation>Длина входного вектора</translation>
    </message>
    <message>
        <source>How well each neuron matches</source>
        <translation>Сходство с каждым нейроном</translation>
    </message>
    <message>
        <source>Match{number}</source>
        <translation>Сходство{number}</translation>
    </message>
    <message>
        <source>Points for each condition</source>
        <translation>Баллы за каждое условие</translation>
    </message>
    <message>
        <source>Points{number}</source>
        <translation>Баллы{number}</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Всего</translation>
    </message>
    <message>
        <source>{name}: other than {state}</source>
        <translation>{name}: не {state}</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>Условие</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>Баллы</translation>
    </message>
    <message>
        <source>Total of the points</source>
        <translation>Сумма баллов</translation>
    </message>
    <message>
        <source>Where a value is not known, take the typical one. {values}.</source>
        <translation>Вместо неизвестного значения подставляйте типичное. {values}.</translation>
    </message>
    <message>
        <source>Sum</source>
        <translation>Сумма</translation>
    </message>
    <message>
        <source>The sum of the shares</source>
        <translation>Сумма долей</translation>
    </message>
    <message>
        <source>The best matches</source>
        <translation>Наибольшие сходства</translation>
    </message>
    <message>
        <source>Best{number}</source>
        <translation>Лучшее{number}</translation>
    </message>
    <message>
        <source>Each neuron&apos;s share in the answer</source>
        <translation>Доля каждого нейрона в ответе</translation>
    </message>
    <message>
        <source>Share{number}</source>
        <translation>Доля{number}</translation>
    </message>
    <message>
        <source>The squashed inputs</source>
        <translation>Сжатые входы</translation>
    </message>
    <message>
        <source>The tabular functions</source>
        <translation>Табличные функции</translation>
    </message>
    <message>
        <source>Only an FTF network has tabular functions.</source>
        <translation>Табличные функции есть только у сети ФТФ.</translation>
    </message>
    <message>
        <source>Sigmoid{layer}</source>
        <translation>Сигмоида{layer}</translation>
    </message>
    <message>
        <source>Function{layer}</source>
        <translation>Функция{layer}</translation>
    </message>
    <message>
        <source>Syndrome{layer}_{number}</source>
        <translation>Синдром{layer}_{number}</translation>
    </message>
    <message>
        <source>Syndromes of level {layer}</source>
        <translation>Синдромы {layer}-го уровня</translation>
    </message>
    <message>
        <source>Second{number}</source>
        <translation>Второй{number}</translation>
    </message>
    <message>
        <source>Larger{number}</source>
        <translation>Больший{number}</translation>
    </message>
    <message>
        <source>MAXNET comparators of level {level}</source>
        <translation>Компараторы MAXNET {level}-го уровня</translation>
    </message>
    <message>
        <source>The winner</source>
        <translation>Победитель</translation>
    </message>
    <message>
        <source>Winner{number}</source>
        <translation>Победитель{number}</translation>
    </message>
    <message>
        <source>The network has no layer {layer}.</source>
        <translation>В сети нет слоя {layer}.</translation>
    </message>
    <message>
        <source>A layer has at most {most} neurons.</source>
        <translation>Нейронов в слое может быть не больше {most}.</translation>
    </message>
    <message>
        <source>Try Shake, more neurons, another optimizer or a wider tolerance; Data check shows rows that conflict.</source>
        <translation>Встряхните веса, добавьте нейроны, смените метод оптимизации или ослабьте точность. «Проверка данных» покажет противоречивые строки.</translation>
    </message>
    <message>
        <source>The best weights were kept. A network with a hidden layer can bend the boundary.</source>
        <translation>Сохранены лучшие веса. Нелинейную границу может построить сеть со скрытым слоем.</translation>
    </message>
    <message>
        <source>Test the network.</source>
        <translation>Протестируйте сеть.</translation>
    </message>
    <message>
        <source>The network is not trained yet.</source>
        <translation>Сеть еще не обучена.</translation>
    </message>
    <message>
        <source>Choose Train.</source>
        <translation>Выберите «Обучение».</translation>
    </message>
    <message>
        <source>The network has been changed since it was trained.</source>
        <translation>После обучения сеть была изменена.</translation>
    </message>
    <message>
        <source>Train it again.</source>
        <translation>Обучите ее снова.</translation>
    </message>
    <message>
        <source>Every training row is solved.</source>
        <translation>Все обучающие примеры решены.</translation>
    </message>
    <message>
        <source>Test the network, then simplify it.</source>
        <translation>Протестируйте сеть, затем упростите ее.</translation>
    </message>
    <message>
        <source>Training could improve no further.</source>
        <translation>Дальнейшее улучшение невозможно.</translation>
    </message>
    <message>
        <source>Zero step: no move of the weights lowers the score.</source>
        <translation>Нулевой шаг: никакое изменение весов не снижает оценку.</translation>
    </message>
    <message>
        <source>Infinite step: the weights grow without limit.</source>
        <translation>Бесконечный шаг: веса неограниченно растут.</translation>
    </message>
    <message>
        <source>Try a weight penalty.</source>
        <translation>Попробуйте штраф за веса.</translation>
    </message>
    <message>
        <source>The validation rows stopped improving, so the weights that did best on them were kept.</source>
        <translation>Качество на проверочной выборке перестало расти; сохранены веса, при которых оно было наилучшим.</translation>
    </message>
    <message>
        <source>The cycle limit was reached.</source>
        <translation>Достигнут предел числа циклов.</translation>
    </message>
    <message>
        <source>Train again to continue, or try another optimizer.</source>
        <translation>Запустите обучение снова, чтобы продолжить, или смените метод оптимизации.</translation>
    </message>
    <message>
        <source>Stopped; the best weights so far were kept.</source>
        <translation>Остановлено; сохранены лучшие из полученных весов.</translation>
    </message>
    <message>
        <source>Train again to continue.</source>
        <translation>Запустите обучение снова, чтобы продолжить.</translation>
    </message>
    <message>
        <source>The weights have been worked out; this kind needs no iteration.</source>
        <translation>Веса вычислены; сети этого вида итерации не нужны.</translation>
    </message>
    <message>
        <source>All the epochs are done.</source>
        <translation>Все эпохи пройдены.</translation>
    </message>
    <message>
        <source>The rule has converged: no training row is wrong.</source>
        <translation>Обучение сошлось: на обучающей выборке ошибок нет.</translation>
    </message>
    <message>
        <source>The error has stopped changing.</source>
        <translation>Ошибка перестала меняться.</translation>
    </message>
    <message>
        <source>The error has fallen to its threshold.</source>
        <translation>Ошибка снизилась до порога.</translation>
    </message>
    <message>
        <source>Even the lowest rate no longer lowers the error.</source>
        <translation>Даже наименьшая скорость больше не снижает ошибку.</translation>
    </message>
    <message>
        <source>The weights grew without limit.</source>
        <translation>Веса неограниченно выросли.</translation>
    </message>
    <message>
        <source>Lower the learning rate, and reinitialize.</source>
        <translation>Уменьшите скорость обучения и сбросьте веса.</translation>
    </message>
    <message>
        <source>The weights go round in a circle: the classes are not linearly separable, so one layer cannot do it.</source>
        <translation>Обучение зациклилось: классы линейно неразделимы, и одного слоя недостаточно.</translation>
    </message>
    <message>
        <source>Some rows are still wrong at the epoch limit: the classes are probably not linearly separable.</source>
        <translation>Эпохи закончились, а ошибки остались: вероятно, классы линейно неразделимы.</translation>
    </message>
    <message>
        <source>The weights were read from a file.</source>
        <translation>Веса прочитаны из файла.</translation>
    </message>
    <message>
        <source>The network has been simplified.</source>
        <translation>Сеть упрощена.</translation>
    </message>
    <message>
        <source>Read its formula, and test it.</source>
        <translation>Прочитайте ее формулу и протестируйте сеть.</translation>
    </message>
    <message>
        <source>The constants were fitted by least squares.</source>
        <translation>Коэффициенты найдены методом наименьших квадратов.</translation>
    </message>
    <message>
        <source>Read the equation, and test it.</source>
        <translation>Прочитайте уравнение и протестируйте его.</translation>
    </message>
    <message>
        <source>The formula was chosen by cross-validation.</source>
        <translation>Формула выбрана по кросс-валидации.</translation>
    </message>
    <message>
        <source>Read it, and test it.</source>
        <translation>Прочитайте и протестируйте ее.</translation>
    </message>
    <message>
        <source>This form of formula does not suit these fields. Try another form.</source>
        <translation>Формула такого вида не подходит для этих полей. Выберите другой вид.</translation>
    </message>
    <message>
        <source>No formula for these outputs has as few as {count} weights.</source>
        <translation>Для этих выходов нет формулы с числом весов не больше {count}.</translation>
    </message>
    <message>
        <source>Looking for a law</source>
        <translation>Поиск закономерности</translation>
    </message>
    <message>
        <source>Trying structures and penalties</source>
        <translation>Перебор структур и штрафов</translation>
    </message>
    <message>
        <source>Pruning</source>
        <translation>Упрощение</translation>
    </message>
    <message>
        <source>Preparing</source>
        <translation>Подготовка</translation>
    </message>
    <message>
        <source>Scoring</source>
        <translation>Оценка качества</translation>
    </message>
    <message>
        <source>Scoring: {score} so far</source>
        <translation>Оценка качества: пока {score}</translation>
    </message>
    <message>
        <source>The search found no such formula.</source>
        <translation>Поиск не нашел такой формулы.</translation>
    </message>
    <message>
        <source>Window length</source>
        <translation>Длина окна</translation>
    </message>
    <message>
        <source>How many of the last values each row holds.</source>
        <translation>Сколько последних значений в каждой строке.</translation>
    </message>
    <message>
        <source>Percentage changes</source>
        <translation>Изменения в процентах</translation>
    </message>
    <message>
        <source>Use changes, not values. This suits prices, and series that grow.</source>
        <translation>Брать изменения, а не значения. Подходит для цен и растущих рядов.</translation>
    </message>
    <message>
        <source>Steps ahead</source>
        <translation>Шагов вперед</translation>
    </message>
    <message>
        <source>How far on the output lies.</source>
        <translation>На сколько шагов вперед прогнозировать.</translation>
    </message>
    <message>
        <source>A turn is a move against the trend of the window.</source>
        <translation>Разворот — изменение ряда против тренда в окне.</translation>
    </message>
    <message>
        <source>The value</source>
        <translation>Значение ряда</translation>
    </message>
    <message>
        <source>Whether the trend turns up or down</source>
        <translation>Разворот тренда вверх или вниз</translation>
    </message>
    <message>
        <source>Least turn</source>
        <translation>Наименьший разворот</translation>
    </message>
    <message>
        <source>A smaller move is no turn. In percent, where changes are used.</source>
        <translation>Меньшее изменение разворотом не считается. Если взяты изменения в процентах, задается в процентах.</translation>
    </message>
    <message>
        <source>The table has no field of numbers.</source>
        <translation>В таблице нет числовых полей.</translation>
    </message>
    <message>
        <source>These windows need at least {least} values, and the series has {count}.</source>
        <translation>Для таких окон длина ряда должна быть не меньше {least}, а она равна {count}.</translation>
    </message>
    <message>
        <source>The table would have more than {count} cells. Shorten the window.</source>
        <translation>Число ячеек таблицы превысило бы {count}. Уменьшите окно.</translation>
    </message>
    <message>
        <source>Percentage changes need values above zero, and “{name}” has others.</source>
        <translation>Для изменений в процентах все значения должны быть больше нуля, а в поле «{name}» это не так.</translation>
    </message>
    <message>
        <source>A trend needs a window of at least two values.</source>
        <translation>Для тренда нужно окно хотя бы из двух значений.</translation>
    </message>
    <message>
        <source>{setting}: “{value}” is not one of {choices}.</source>
        <translation>{setting}: значения «{value}» нет среди допустимых ({choices}).</translation>
    </message>
    <message>
        <source>{setting} must be from {low} to {high}, not {value}.</source>
        <translation>{setting}: нужно значение от {low} до {high}, а не {value}.</translation>
    </message>
    <message>
        <source>Remove inputs</source>
        <translation>Сокращение числа входных сигналов</translation>
    </message>
    <message>
        <source>Remove neurons</source>
        <translation>Сокращение числа нейронов</translation>
    </message>
    <message>
        <source>Remove synapses</source>
        <translation>Сокращение числа синапсов</translation>
    </message>
    <message>
        <source>Remove biases</source>
        <translation>Сокращение числа неоднородных входов</translation>
    </message>
    <message>
        <source>Simplify uniformly</source>
        <translation>Равномерное упрощение сети</translation>
    </message>
    <message>
        <source>Binarize synapses</source>
        <translation>Бинаризация синапсов сети</translation>
    </message>
    <message>
        <source>Remove layers</source>
        <translation>Сокращение числа слоев</translation>
    </message>
    <message>
        <source>Simplify fully</source>
        <translation>Полное упрощение сети</translation>
    </message>
    <message>
        <source>There is no step “{name}”. The steps are: {steps}.</source>
        <translation>Операции «{name}» нет. Есть такие: {steps}.</translation>
    </message>
    <message>
        <source>Most signals into a neuron</source>
        <translation>Максимальное число сигналов на нейрон</translation>
    </message>
    <message>
        <source>For uniform simplification.</source>
        <translation>Для равномерного упрощения.</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Значения</translation>
    </message>
    <message>
        <source>What binarization may fix a weight at.</source>
        <translation>К каким значениям бинаризация может приводить веса.</translation>
    </message>
    <message>
        <source>The coarsest that works</source>
        <translation>Наибольший допустимый шаг</translation>
    </message>
    <message>
        <source>-1, 0 and 1</source>
        <translation>−1; 0 и 1</translation>
    </message>
    <message>
        <source>Steps of 0.5</source>
        <translation>С шагом 0,5</translation>
    </message>
    <message>
        <source>Steps of 0.1</source>
        <translation>С шагом 0,1</translation>
    </message>
    <message>
        <source>Nothing more could be simplified without losing accuracy.</source>
        <translation>Упростить сеть дальше без потери качества не удалось.</translation>
    </message>
    <message>
        <source>Weights binarized: {count} of {total}. The others must keep their exact values.</source>
        <translation>Бинаризовано весов: {count} из {total}. Остальные нельзя округлить без потери качества.</translation>
    </message>
    <message>
        <source>Neurons that still take more than {most} signals: {count}; the fullest takes {fullest}.</source>
        <translation>Нейронов, у которых сигналов по-прежнему больше {most}: {count}; наибольшее число сигналов — {fullest}.</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Обучение</translation>
    </message>
    <message>
        <source>A model made with NeuroPro.</source>
        <translation>Модель создана в NeuroPro.</translation>
    </message>
    <message>
        <source>neuropro_predict(inputs, outputs, probabilities) returns 1, or 0 if the row can have no answer.</source>
        <translation>neuropro_predict(inputs, outputs, probabilities) возвращает 1 или, если для строки нет ответа, 0.</translation>
    </message>
    <message>
        <source>Numbers are in their own units, a state is given by its number, and NAN is a gap.</source>
        <translation>Числа задаются в исходных единицах, категория — своим номером, NAN означает пропуск.</translation>
    </message>
    <message>
        <source>probabilities may be NULL; it gets the probability of each winning class, if the network gives one.</source>
        <translation>probabilities может быть NULL; туда записывается вероятность каждого выбранного класса, если сеть ее оценивает.</translation>
    </message>
    <message>
        <source>neuropro_columns(inputs, columns) gives the answers with their intervals and risks; NAN is no answer.</source>
        <translation>neuropro_columns(inputs, columns) дает ответы с интервалами и рисками; NAN означает, что ответа нет.</translation>
    </message>
    <message>
        <source>neuropro_state(input, text) reads UTF-8 text as the number of a state, or as a number.</source>
        <translation>neuropro_state(input, text) переводит текст (UTF-8) в номер категории или в число.</translation>
    </message>
    <message>
        <source>neuropro_class(output, value) gives the text of a predicted class, or NULL.</source>
        <translation>neuropro_class(output, value) возвращает название прогнозируемого класса или NULL.</translation>
    </message>
    <message>
        <source>Link with -lm, and do not use -ffast-math, which hides gaps.</source>
        <translation>Компонуйте с -lm и не включайте -ffast-math: с ним пропуски не распознаются.</translation>
    </message>
    <message>
        <source>Inputs known</source>
        <translation>Известно входов</translation>
    </message>
    <message>
        <source>{name}: outside the training range</source>
        <translation>{name}: вне диапазона данных</translation>
    </message>
    <message>
        <source>Inputs outside the range</source>
        <translation>Входов вне диапазона</translation>
    </message>
    <message>
        <source>Row in use</source>
        <translation>Строка заполнена</translation>
    </message>
    <message>
        <source>Fill all the grey columns down to this row.</source>
        <translation>Протяните все серые столбцы до этой строки.</translation>
    </message>
    <message>
        <source>An input is not a number.</source>
        <translation>Один из входов — не число.</translation>
    </message>
    <message>
        <source>There is no answer without more inputs.</source>
        <translation>Для прогноза не хватает входных данных.</translation>
    </message>
    <message>
        <source>The formula is undefined for these values.</source>
        <translation>При этих значениях формула не определена.</translation>
    </message>
    <message>
        <source>This combination of inputs is far from the training rows.</source>
        <translation>Такое сочетание входов лежит вне области данных.</translation>
    </message>
    <message>
        <source>A gap or an unknown state was filled in.</source>
        <translation>Пропуск или новая категория заменены типичным значением.</translation>
    </message>
    <message>
        <source>A value is outside the training range.</source>
        <translation>Есть значение вне диапазона обучающей выборки.</translation>
    </message>
    <message>
        <source>{name}: probability</source>
        <translation>{name}: вероятность</translation>
    </message>
    <message>
        <source>Far from the training rows</source>
        <translation>Вне области данных</translation>
    </message>
    <message>
        <source>{name}: known</source>
        <translation>{name}: задано</translation>
    </message>
    <message>
        <source>Inputs enough</source>
        <translation>Входов достаточно</translation>
    </message>
    <message>
        <source>the largest vote</source>
        <translation>наибольший сигнал</translation>
    </message>
    <message>
        <source>the sum of the odds</source>
        <translation>сумма экспонент</translation>
    </message>
    <message>
        <source>{name}: part</source>
        <translation>{name}: часть</translation>
    </message>
    <message>
        <source>Nodes: argument, value, slope</source>
        <translation>Узлы: аргумент, значение, наклон</translation>
    </message>
    <message>
        <source>Rows with the event</source>
        <translation>Строк с событием</translation>
    </message>
    <message>
        <source>AUC</source>
        <translation>AUC</translation>
    </message>
    <message>
        <source>AUC {value}</source>
        <translation>AUC {value}</translation>
    </message>
    <message>
        <source>Odds ratio</source>
        <translation>Отношение шансов</translation>
    </message>
    <message>
        <source>Logistic regression: {score}.</source>
        <translation>Логистическая регрессия: {score}.</translation>
    </message>
    <message>
        <source>low risk</source>
        <translation>низкий риск</translation>
    </message>
    <message>
        <source>middle risk</source>
        <translation>умеренный риск</translation>
    </message>
    <message>
        <source>high risk</source>
        <translation>высокий риск</translation>
    </message>
    <message>
        <source>Harrell&apos;s C</source>
        <translation>C-индекс Харрелла</translation>
    </message>
    <message>
        <source>Harrell&apos;s C {value}</source>
        <translation>C-индекс Харрелла {value}</translation>
    </message>
    <message>
        <source>Hazard ratio</source>
        <translation>Отношение рисков</translation>
    </message>
    <message>
        <source>Cox regression: {score}.</source>
        <translation>Регрессия Кокса: {score}.</translation>
    </message>
    <message>
        <source>Cox regression</source>
        <translation>Регрессия Кокса</translation>
    </message>
    <message>
        <source>No training row has the event “{state}”.</source>
        <translation>В обучающей выборке нет ни одного события «{state}».</translation>
    </message>
    <message>
        <source>{event} by {time}</source>
        <translation>{event} к моменту {time}</translation>
    </message>
    <message>
        <source>risk of “{state}” within {span}</source>
        <translation>риск исхода «{state}» за срок {span}</translation>
    </message>
    <message>
        <source>Risk</source>
        <translation>Риск</translation>
    </message>
    <message>
        <source>Risk of {event}</source>
        <translation>Риск ({event})</translation>
    </message>
    <message>
        <source>AUC by {time}</source>
        <translation>AUC к моменту {time}</translation>
    </message>
    <message>
        <source>Brier score by {time}</source>
        <translation>Оценка Брайера к моменту {time}</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>Событий</translation>
    </message>
    <message>
        <source>Censored</source>
        <translation>Цензурировано</translation>
    </message>
    <message>
        <source>Events: {events}; censored: {censored}. The formula gives the risk by {time}.</source>
        <translation>Событий: {events}; цензурировано: {censored}. Формула дает риск к моменту {time}.</translation>
    </message>
    <message>
        <source>Share without the event</source>
        <translation>Доля без события</translation>
    </message>
    <message>
        <source>By thirds of the predicted risk, with 95% intervals. Rows: {rows}.</source>
        <translation>Группы по терцилям прогнозируемого риска, с 95% ДИ. Выборка: {rows}.</translation>
    </message>
    <message>
        <source>Kaplan–Meier curves</source>
        <translation>Кривые Каплана — Мейера</translation>
    </message>
    <message>
        <source>Answer at a cut-off of {cutoff}</source>
        <translation>Прогноз при пороге {cutoff}</translation>
    </message>
    <message>
        <source>risk of “{state}”</source>
        <translation>риск исхода «{state}»</translation>
    </message>
    <message>
        <source>{name}: risk, %</source>
        <translation>{name}: риск, %</translation>
    </message>
    <message>
        <source>{rows}, with 95% intervals</source>
        <translation>{rows} (95% ДИ)</translation>
    </message>
    <message>
        <source>A cut-off is a risk between 0 and 1.</source>
        <translation>Порог отсечения должен лежать между 0 и 1.</translation>
    </message>
    <message>
        <source>At a cut-off of {cutoff}</source>
        <translation>При пороге отсечения {cutoff}</translation>
    </message>
    <message>
        <source>At a cut-off of {cutoff} it finds {found} of the {count} rows with “{state}”.</source>
        <translation>При пороге отсечения {cutoff} выявлено случаев с исходом «{state}»: {found} из {count}.</translation>
    </message>
    <message>
        <source>Brier score</source>
        <translation>Оценка Брайера</translation>
    </message>
    <message>
        <source>Calibration slope</source>
        <translation>Наклон калибровки</translation>
    </message>
    <message>
        <source>Calibration intercept</source>
        <translation>Свободный член калибровки</translation>
    </message>
    <message>
        <source>Sensitivity</source>
        <translation>Чувствительность</translation>
    </message>
    <message>
        <source>Positive predictive value</source>
        <translation>Прогностическая ценность положительного результата</translation>
    </message>
    <message>
        <source>Negative predictive value</source>
        <translation>Прогностическая ценность отрицательного результата</translation>
    </message>
    <message>
        <source>True positives</source>
        <translation>Истинно положительных</translation>
    </message>
    <message>
        <source>False positives</source>
        <translation>Ложноположительных</translation>
    </message>
    <message>
        <source>False negatives</source>
        <translation>Ложноотрицательных</translation>
    </message>
    <message>
        <source>True negatives</source>
        <translation>Истинно отрицательных</translation>
    </message>
    <message>
        <source>This needs a model that gives the risk of an event, such as one for a yes/no output.</source>
        <translation>Нужна модель, которая оценивает риск события, например с выходом «да/нет».</translation>
    </message>
    <message>
        <source>Logistic regression</source>
        <translation>Логистическая регрессия</translation>
    </message>
    <message>
        <source>Gain in AUC over the regression</source>
        <translation>Прирост AUC по сравнению с регрессией</translation>
    </message>
    <message>
        <source>With its 95% interval</source>
        <translation>С 95% ДИ</translation>
    </message>
    <message>
        <source>External table “{name}”</source>
        <translation>Внешняя ({name})</translation>
    </message>
    <message>
        <source>This model</source>
        <translation>Эта модель</translation>
    </message>
    <message>
        <source>Rows of similar risk, and the share of them that had the event, with its 95% interval. True risks lie on the diagonal. Rows: {rows}.</source>
        <translation>Наблюдаемая частота события (с 95% ДИ) в группах с близким прогнозируемым риском. При идеальной калибровке точки лежат на диагонали. Выборка: {rows}.</translation>
    </message>
    <message>
        <source>Predicted risk</source>
        <translation>Прогнозируемый риск</translation>
    </message>
    <message>
        <source>“{name}” has states that are not among its ordered levels: {states}.</source>
        <translation>У поля «{name}» есть значения, которых нет среди упорядоченных уровней: {states}.</translation>
    </message>
    <message>
        <source>Proportional-odds regression: {score}.</source>
        <translation>Порядковая логистическая регрессия: {score}.</translation>
    </message>
    <message>
        <source>“{name}” needs at least two levels.</source>
        <translation>У поля «{name}» должно быть не меньше двух уровней.</translation>
    </message>
    <message>
        <source>probability of “{state}”</source>
        <translation>вероятность «{state}»</translation>
    </message>
    <message>
        <source>Mean error, in levels</source>
        <translation>Средняя ошибка, уровней</translation>
    </message>
    <message>
        <source>Ranked probability score</source>
        <translation>Ранжированная вероятностная оценка</translation>
    </message>
    <message>
        <source>Concordance C</source>
        <translation>Индекс конкордации</translation>
    </message>
    <message>
        <source>Observed share</source>
        <translation>Наблюдаемая частота</translation>
    </message>
    <message>
        <source>Predicted probability</source>
        <translation>Прогнозируемая вероятность</translation>
    </message>
    <message>
        <source>The probability of reaching each level, by fifths of the rows. Rows: {rows}.</source>
        <translation>Вероятность уровня не ниже данного, по квинтильным группам. Выборка: {rows}.</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>Калибровка</translation>
    </message>
    <message>
        <source>Treat none</source>
        <translation>Не лечить никого</translation>
    </message>
    <message>
        <source>Treat all</source>
        <translation>Лечить всех</translation>
    </message>
    <message>
        <source>The net benefit of acting on every row whose risk reaches a threshold. A model is of use where it lies above both plain policies. Rows: {rows}.</source>
        <translation>Чистая польза вмешательства у всех, чей риск достигает порога. Модель полезна там, где ее кривая выше кривых «лечить всех» и «не лечить никого». Выборка: {rows}.</translation>
    </message>
    <message>
        <source>Threshold of risk</source>
        <translation>Пороговая вероятность</translation>
    </message>
    <message>
        <source>Net benefit</source>
        <translation>Чистая польза</translation>
    </message>
    <message>
        <source>Decision curve</source>
        <translation>Кривая принятия решений</translation>
    </message>
    <message>
        <source>Cut-off</source>
        <translation>Порог отсечения</translation>
    </message>
    <message>
        <source>A row is called positive when its risk reaches the cut-off.</source>
        <translation>Результат считается положительным, если риск достигает порога отсечения.</translation>
    </message>
    <message>
        <source>Choosing the cut-off</source>
        <translation>Выбор порога отсечения</translation>
    </message>
    <message>
        <source>{state}: AUC {area}</source>
        <translation>{state}: AUC {area}</translation>
    </message>
    <message>
        <source>Sensitivity against false alarms, as the cut-off falls. Rows: {rows}.</source>
        <translation>Чувствительность и доля ложноположительных результатов при разных порогах отсечения. Выборка: {rows}.</translation>
    </message>
    <message>
        <source>ROC curve</source>
        <translation>ROC-кривая</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Число весов</translation>
    </message>
    <message>
        <source>bias {value}</source>
        <translation>смещение {value}</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Входы</translation>
    </message>
    <message>
        <source>Syndromes</source>
        <translation>Синдромы</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>Выходы</translation>
    </message>
    <message>
        <source>positive weight</source>
        <translation>положительный вес</translation>
    </message>
    <message>
        <source>negative weight</source>
        <translation>отрицательный вес</translation>
    </message>
    <message>
        <source>other link</source>
        <translation>другая связь</translation>
    </message>
    <message>
        <source>Thicker is stronger within a layer.</source>
        <translation>В пределах слоя чем толще линия, тем сильнее связь.</translation>
    </message>
    <message>
        <source>Only the strongest links are drawn: {count} of {total}.</source>
        <translation>Показаны только самые сильные связи: {count} из {total}.</translation>
    </message>
    <message>
        <source>This formula has {count} terms, and LaTeX export takes at most {most}. Simplify the network first.</source>
        <translation>Слагаемых в формуле: {count}, а для экспорта в LaTeX допустимо не больше {most}. Сначала упростите сеть.</translation>
    </message>
    <message>
        <source>{path} holds the project&apos;s data. Give the result another name.</source>
        <translation>В файле {path} хранятся данные проекта. Дайте результату другое имя.</translation>
    </message>
    <message>
        <source>Cannot read {path}: {cause}.</source>
        <translation>Не удалось прочитать {path}: {cause}.</translation>
    </message>
    <message>
        <source>it is open in another program, such as Excel. Close it there and try again</source>
        <translation>файл открыт в другой программе, например в Excel. Закройте его там и повторите попытку</translation>
    </message>
    <message>
        <source>there is no such folder</source>
        <translation>такой папки нет</translation>
    </message>
    <message>
        <source>{path} is too large to be an nnet network.</source>
        <translation>Файл {path} слишком велик для сети nnet.</translation>
    </message>
    <message>
        <source>This is not an nnet network: it has no line “{name}:”.</source>
        <translation>Это не сеть nnet: нет строки «{name}:».</translation>
    </message>
    <message>
        <source>An nnet network has each of these once, and no others: {names}.</source>
        <translation>В сети nnet должны быть только эти разделы, каждый по одному разу: {names}.</translation>
    </message>
    <message>
        <source>Under “{name}:” there should be {count:g} numbers, not {found}.</source>
        <translation>В разделе «{name}:» чисел должно быть {count:g}, а не {found}.</translation>
    </message>
    <message>
        <source>The activation must be Sigmoid or Hypertan, not “{name}”.</source>
        <translation>Функция активации должна быть Sigmoid или Hypertan, а не «{name}».</translation>
    </message>
    <message>
        <source>A network needs an input layer and an output layer.</source>
        <translation>Сети нужны входной и выходной слои.</translation>
    </message>
    <message>
        <source>The network has {inputs} inputs and {outputs} outputs, but the table has {count} fields.</source>
        <translation>Число полей таблицы ({count}) не соответствует числу входов ({inputs}) и выходов ({outputs}) сети.</translation>
    </message>
    <message>
        <source>An nnet file holds only a classic backpropagation network of logistic or tanh neurons.</source>
        <translation>В файл nnet можно записать только сеть обратного распространения с логистическими нейронами или нейронами tanh.</translation>
    </message>
    <message>
        <source>An nnet network takes only numbers, and “{name}” is qualitative.</source>
        <translation>Сеть nnet принимает только числа, а поле «{name}» качественное.</translation>
    </message>
    <message>
        <source>An nnet file cannot scale its outputs. Create the network without “Scale the numbers”.</source>
        <translation>Файл nnet не хранит нормировку выходов. Создайте сеть без флажка «Нормировать числа».</translation>
    </message>
    <message>
        <source>Fields are in their own units. NaN, an empty text and an unknown state are gaps.</source>
        <translation>Поля задаются в исходных единицах. NaN, пустой текст и новая категория считаются пропусками.</translation>
    </message>
    <message>
        <source>predict(row) takes a dict of input fields and returns a dict of output fields, in their own units.</source>
        <translation>predict(row) принимает словарь входных полей и возвращает словарь выходных, в исходных единицах.</translation>
    </message>
    <message>
        <source>None, NaN, an absent key and an unknown state are gaps. A row that can have no answer gets None.</source>
        <translation>None, NaN, отсутствующий ключ и новая категория считаются пропусками. Если прогноз невозможен, возвращается None.</translation>
    </message>
    <message>
        <source>the inputs, and what takes the place of a gap</source>
        <translation>входы и замена пропуска для каждого</translation>
    </message>
    <message>
        <source>the states of qualitative inputs</source>
        <translation>категории качественных входов</translation>
    </message>
    <message>
        <source>the number that each known text stands for</source>
        <translation>числа, которыми заменяются известные тексты</translation>
    </message>
    <message>
        <source>states that may be given as numbers</source>
        <translation>категории, которые можно задавать числами</translation>
    </message>
    <message>
        <source>Field “{name}”: “{text}” is not a number.</source>
        <translation>Поле «{name}»: «{text}» — не число.</translation>
    </message>
    <message>
        <source>number</source>
        <translation>число</translation>
    </message>
    <message>
        <source>text</source>
        <translation>текст</translation>
    </message>
    <message>
        <source>date</source>
        <translation>дата</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>Правильно</translation>
    </message>
    <message>
        <source>Unsure</source>
        <translation>Неуверенно</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>Неправильно</translation>
    </message>
    <message>
        <source>95% prediction interval</source>
        <translation>95%-й интервал прогноза</translation>
    </message>
    <message>
        <source>95% interval, from</source>
        <translation>95%-й интервал, от</translation>
    </message>
    <message>
        <source>95% interval, to</source>
        <translation>95%-й интервал, до</translation>
    </message>
    <message>
        <source>Mean error</source>
        <translation>Ср.ошибка</translation>
    </message>
    <message>
        <source>Max error</source>
        <translation>Макс.ошибка</translation>
    </message>
    <message>
        <source>A row is right if its error is at most {limit}.</source>
        <translation>Ответ считается правильным, если ошибка не превышает {limit}.</translation>
    </message>
    <message>
        <source>Dashed lines mark the tolerance.</source>
        <translation>Штриховые линии — границы заданной точности.</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>Доля верных</translation>
    </message>
    <message>
        <source>{state} against {reference}</source>
        <translation>{state} по сравнению с {reference}</translation>
    </message>
    <message>
        <source>for each {change} more</source>
        <translation>при увеличении на {change}</translation>
    </message>
    <message>
        <source>the rows cannot tell it</source>
        <translation>по этим данным оценить нельзя</translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation>95%-й интервал</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>Коэффициент</translation>
    </message>
    <message>
        <source>Standard error</source>
        <translation>Стандартная ошибка</translation>
    </message>
    <message>
        <source>Standard error of B</source>
        <translation>Ст. ошибка B</translation>
    </message>
    <message>
        <source>Intercept</source>
        <translation>Свободный член</translation>
    </message>
    <message>
        <source>Each ratio holds the other inputs fixed. B is for one unit. Rows: {rows}.</source>
        <translation>Каждое отношение скорректировано с учетом остальных входов. Коэффициент B дан на единицу измерения. Строк: {rows}.</translation>
    </message>
    <message>
        <source>Some rows can be told apart without error, so Firth&apos;s correction is used.</source>
        <translation>В данных есть полное или почти полное разделение исходов, поэтому применена поправка Фирта.</translation>
    </message>
    <message>
        <source>Terms that the others add up to are left out, in: {names}.</source>
        <translation>Исключены слагаемые, линейно зависящие от остальных (поля: {names}).</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>неизвестно</translation>
    </message>
    <message>
        <source>known</source>
        <translation>известно</translation>
    </message>
    <message>
        <source>A regression with {terms} terms cannot be fitted to {rows} rows. Leave some inputs out.</source>
        <translation>Для регрессии слишком много слагаемых ({terms}) при таком числе строк ({rows}). Исключите часть входов.</translation>
    </message>
    <message>
        <source>Guessing</source>
        <translation>Наивный прогноз</translation>
    </message>
    <message>
        <source>{rows}: value \ prediction</source>
        <translation>{rows}: факт \ прогноз</translation>
    </message>
    <message>
        <source>Specificity</source>
        <translation>Специфичность</translation>
    </message>
    <message>
        <source>Area under ROC</source>
        <translation>AUC</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>Вход</translation>
    </message>
    <message>
        <source>Significance</source>
        <translation>Значимость</translation>
    </message>
    <message>
        <source>states: {count}</source>
        <translation>категорий: {count}</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>Поле</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Тип</translation>
    </message>
    <message>
        <source>row {row} is not a number</source>
        <translation>в строке {row} не число</translation>
    </message>
    <message>
        <source>1 if {field} is {state}, otherwise -1</source>
        <translation>1, если {field} = {state}, иначе -1</translation>
    </message>
    <message>
        <source>1 if {field} was missing, otherwise 0</source>
        <translation>1, если значение {field} пропущено, иначе 0</translation>
    </message>
    <message>
        <source>from {low} to {high}</source>
        <translation>от {low} до {high}</translation>
    </message>
    <message>
        <source>If {field} is {old}, read it as {new}.</source>
        <translation>Если {field} равно {old}, считать его равным {new}.</translation>
    </message>
    <message>
        <source>If {field} is {old}, it is missing.</source>
        <translation>Если {field} равно {old}, считать это пропуском.</translation>
    </message>
    <message>
        <source>A computed field is missing if a field that it needs is, or if it is undefined.</source>
        <translation>Значение вычисляемого поля считается пропуском, если оно не определено или пропущено одно из исходных полей.</translation>
    </message>
    <message>
        <source>If {field} is missing or has another state, take {value}.</source>
        <translation>Если значение {field} пропущено или не входит в список, берется {value}.</translation>
    </message>
    <message>
        <source>If {field} is missing, take {value}.</source>
        <translation>Если значение {field} пропущено, берется {value}.</translation>
    </message>
    <message>
        <source>If any input is missing or has another state, there is no answer.</source>
        <translation>Если значение хотя бы одного входа пропущено или не входит в список, ответа нет.</translation>
    </message>
    <message>
        <source>If every input is missing, there is no answer.</source>
        <translation>Если пропущены все входы, ответа нет.</translation>
    </message>
    <message>
        <source>step(A) is 1 if A is above 0, otherwise 0.</source>
        <translation>step(A) равно 1, если A больше 0, иначе 0.</translation>
    </message>
    <message>
        <source>A comparison is 1 if it holds, otherwise 0.</source>
        <translation>Сравнение равно 1, если оно верно, иначе 0.</translation>
    </message>
    <message>
        <source>if(A; B; C) is B if A holds, otherwise C.</source>
        <translation>if(A; B; C) равно B, если A верно, иначе C.</translation>
    </message>
    <message>
        <source>Preparing the inputs</source>
        <translation>Подготовка входных данных</translation>
    </message>
    <message>
        <source>The answer</source>
        <translation>Результат</translation>
    </message>
    <message>
        <source>interpolate(A; x → y; …) follows straight lines between the nodes, and is level beyond them.</source>
        <translation>interpolate(A; x → y; …) — кусочно-линейная функция с заданными узлами, постоянная за крайними из них.</translation>
    </message>
    <message>
        <source>The formula</source>
        <translation>Формула</translation>
    </message>
    <message>
        <source>Notation</source>
        <translation>Обозначения</translation>
    </message>
    <message>
        <source>{field} is the most probable state.</source>
        <translation>{field} — наиболее вероятный класс.</translation>
    </message>
    <message>
        <source>{field} is the state with the largest z.</source>
        <translation>{field} — класс с наибольшим z.</translation>
    </message>
    <message>
        <source>{field} = the state with the largest of: {votes}</source>
        <translation>{field} = класс с наибольшим значением из: {votes}</translation>
    </message>
    <message>
        <source>The probability of a state is in proportion to exp(z).</source>
        <translation>Вероятность класса пропорциональна exp(z).</translation>
    </message>
    <message>
        <source>{field} is {state} if {condition}, otherwise {other}.</source>
        <translation>{field} — {state}, если {condition}, иначе {other}.</translation>
    </message>
    <message>
        <source>A condition in brackets counts as 1 if it holds, otherwise as 0.</source>
        <translation>Условие в скобках равно 1, если оно выполнено, иначе 0.</translation>
    </message>
    <message>
        <source>A state&apos;s probability is exp({gain} * its value), divided by the sum of these over all states.</source>
        <translation>Вероятность класса равна exp({gain} * его значение), деленной на сумму таких величин по всем классам.</translation>
    </message>
    <message>
        <source>Input fields (symptoms)</source>
        <translation>Поля базы данных (исходные симптомы)</translation>
    </message>
    <message>
        <source>Output fields (final syndromes)</source>
        <translation>Поля базы данных (конечные синдромы)</translation>
    </message>
    <message>
        <source>Preprocessing of the input fields</source>
        <translation>Предобработка входных полей БД для подачи сети</translation>
    </message>
    <message>
        <source>Functions of the layers</source>
        <translation>Функциональные преобразователи</translation>
    </message>
    <message>
        <source>Final syndromes</source>
        <translation>Конечные синдромы</translation>
    </message>
    <message>
        <source>Postprocessing of the final syndromes</source>
        <translation>Постобработка конечных синдромов</translation>
    </message>
    <message>
        <source>Rules in words</source>
        <translation>Правила словами</translation>
    </message>
    <message>
        <source>the other inputs</source>
        <translation>остальные входы</translation>
    </message>
    <message>
        <source>{measure}: {typical} in the typical case, {own} in this one.</source>
        <translation>{measure}: в типичном случае {typical}, в данном — {own}.</translation>
    </message>
    <message>
        <source>What each input contributed</source>
        <translation>Вклад каждого входа</translation>
    </message>
    <message>
        <source>What each input contributed, estimated</source>
        <translation>Вклад каждого входа, приближенно</translation>
    </message>
    <message>
        <source>{measure}: its highest less its lowest, as one input changes.</source>
        <translation>{measure}: размах при изменении одного входа.</translation>
    </message>
    <message>
        <source>How far each input can move the answer</source>
        <translation>Насколько каждый вход может изменить прогноз</translation>
    </message>
    <message>
        <source>{measure} as one input changes</source>
        <translation>{measure} при изменении одного входа</translation>
    </message>
    <message>
        <source>Other rows</source>
        <translation>Остальные строки</translation>
    </message>
    <message>
        <source>Rows most like this case</source>
        <translation>Строки, близкие к этому случаю</translation>
    </message>
    <message>
        <source>Lists</source>
        <translation>Списки</translation>
    </message>
    <message>
        <source>This network needs {count} columns, and a worksheet has {most}. Simplify it first.</source>
        <translation>Для этой сети нужно слишком много столбцов: {count}, а на листе их {most}. Сначала упростите ее.</translation>
    </message>
    <message>
        <source>Training never saw this state; it will count as a gap.</source>
        <translation>Этой категории не было в обучающей выборке; она будет считаться пропуском.</translation>
    </message>
    <message>
        <source>Type a number, or leave the cell empty. A date is not a number.</source>
        <translation>Введите число или оставьте ячейку пустой. Дата не является числом.</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Значение</translation>
    </message>
    <message>
        <source>Type or choose the yellow values. For many cases at once, use the sheet “{name}”.</source>
        <translation>Введите или выберите значения в желтых ячейках. Для расчета сразу по многим строкам есть лист «{name}».</translation>
    </message>
    <message>
        <source>Many rows</source>
        <translation>Много строк</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>Прогноз</translation>
    </message>
    <message>
        <source>Training range</source>
        <translation>Диапазон данных</translation>
    </message>
    <message>
        <source>a date, not a number</source>
        <translation>дата, а не число</translation>
    </message>
    <message>
        <source>not a number</source>
        <translation>не число</translation>
    </message>
    <message>
        <source>Paste your rows into the yellow columns. For more rows, select a whole row and fill it down.</source>
        <translation>Вставьте свои строки в желтые столбцы. Если строк не хватает, выделите строку целиком и протяните вниз.</translation>
    </message>
    <message>
        <source>Calculator</source>
        <translation>Калькулятор</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>Расчет</translation>
    </message>
    <message>
        <source>Calculator for {names}</source>
        <translation>Калькулятор: {names}</translation>
    </message>
    <message>
        <source>it is read-only or not an ordinary file</source>
        <translation>он доступен только для чтения или не является обычным файлом</translation>
    </message>
    <message>
        <source>Cannot write {path}: {cause}.</source>
        <translation>Не удалось записать {path}: {cause}.</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Файл</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Правка</translation>
    </message>
    <message>
        <source>&amp;Table</source>
        <translation>&amp;Таблица</translation>
    </message>
    <message>
        <source>&amp;Network</source>
        <translation>&amp;ИНС</translation>
    </message>
    <message>
        <source>Ex&amp;port</source>
        <translation>&amp;Экспорт</translation>
    </message>
    <message>
        <source>E&amp;xamples</source>
        <translation>П&amp;римеры</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Вид</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Справка</translation>
    </message>
    <message>
        <source>Simplification</source>
        <translation>Упрощение</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>Недавние файлы</translation>
    </message>
    <message>
        <source>Remove the least significant input fields, for as long as the network still does its job.</source>
        <translation>Удалять наименее значимые входные поля, пока сеть справляется с задачей.</translation>
    </message>
    <message>
        <source>Remove the least significant neurons.</source>
        <translation>Удалить наименее значимые нейроны.</translation>
    </message>
    <message>
        <source>Remove the least significant synapses: the weighted links between neurons.</source>
        <translation>Удалить наименее значимые синапсы — взвешенные связи между нейронами.</translation>
    </message>
    <message>
        <source>Remove the least significant biases: the constant, non-homogeneous inputs of neurons.</source>
        <translation>Удалить наименее значимые неоднородные входы — постоянные смещения нейронов.</translation>
    </message>
    <message>
        <source>Leave at most a given number of signals going into each neuron.</source>
        <translation>Оставить каждому нейрону не больше заданного числа сигналов.</translation>
    </message>
    <message>
        <source>Fix weights at round values, such as -1, 0 and 1.</source>
        <translation>Привести веса к круглым значениям, например -1, 0 и 1.</translation>
    </message>
    <message>
        <source>Try to do the same job with fewer layers.</source>
        <translation>Попробовать решить ту же задачу меньшим числом слоев.</translation>
    </message>
    <message>
        <source>Take every step in turn, until none helps.</source>
        <translation>Выполнять все операции по очереди, пока они помогают.</translation>
    </message>
    <message>
        <source>New project</source>
        <translation>Создать</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Открыть…</translation>
    </message>
    <message>
        <source>Open a project or a table.</source>
        <translation>Открыть проект или таблицу.</translation>
    </message>
    <message>
        <source>Open data file…</source>
        <translation>Открыть файл данных…</translation>
    </message>
    <message>
        <source>Add a table to the project: a workbook, a text file, a DBF or a Paradox file.</source>
        <translation>Добавить в проект таблицу: книгу Excel, текстовый файл, файл DBF или Paradox.</translation>
    </message>
    <message>
        <source>Clear the list</source>
        <translation>Очистить список</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Сохранить</translation>
    </message>
    <message>
        <source>Save the project, with its tables and networks.</source>
        <translation>Сохранить проект с таблицами и сетями.</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>Сохранить как…</translation>
    </message>
    <message>
        <source>Save without data…</source>
        <translation>Сохранить без данных…</translation>
    </message>
    <message>
        <source>A copy for sharing, which holds the networks and none of the rows.</source>
        <translation>Копия для передачи другим: в ней есть сети, но нет строк данных.</translation>
    </message>
    <message>
        <source>Save history as a script…</source>
        <translation>Сохранить историю как скрипт…</translation>
    </message>
    <message>
        <source>A Python script that makes this project&apos;s networks again.</source>
        <translation>Скрипт на Python, воссоздающий сети этого проекта.</translation>
    </message>
    <message>
        <source>Import an nnet network…</source>
        <translation>Импорт сети nnet…</translation>
    </message>
    <message>
        <source>Read a text network of the nnet emulator. Open its pattern file first, if you have one.</source>
        <translation>Прочитать текстовый файл сети эмулятора nnet. Если есть файл образцов, сначала откройте его.</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Выход</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Отменить</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Повторить</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Копировать</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>Вставить</translation>
    </message>
    <message>
        <source>Find in the table</source>
        <translation>Найти в таблице</translation>
    </message>
    <message>
        <source>Replace a value…</source>
        <translation>Заменить значение…</translation>
    </message>
    <message>
        <source>All down a column: 999 by a gap, &lt;0.5 by a number, or one spelling by another.</source>
        <translation>Во всем столбце: 999 — на пропуск, &lt;0,5 — на число, одно написание — на другое.</translation>
    </message>
    <message>
        <source>New empty table</source>
        <translation>Новая пустая таблица</translation>
    </message>
    <message>
        <source>Start a table and type it in.</source>
        <translation>Создать таблицу и заполнить ее вручную.</translation>
    </message>
    <message>
        <source>Paste as a new table</source>
        <translation>Вставить как новую таблицу</translation>
    </message>
    <message>
        <source>Make a table of the cells that you have copied from a spreadsheet.</source>
        <translation>Создать таблицу из ячеек, скопированных в электронной таблице.</translation>
    </message>
    <message>
        <source>Show the data</source>
        <translation>Показать данные</translation>
    </message>
    <message>
        <source>Save table as…</source>
        <translation>Сохранить таблицу как…</translation>
    </message>
    <message>
        <source>Write the table to a file of its own, in any format.</source>
        <translation>Записать таблицу в отдельный файл любого формата.</translation>
    </message>
    <message>
        <source>Reload from its file</source>
        <translation>Обновить из файла</translation>
    </message>
    <message>
        <source>Read the table&apos;s file again.</source>
        <translation>Заново прочитать файл таблицы.</translation>
    </message>
    <message>
        <source>Add a computed column…</source>
        <translation>Добавить вычисляемый столбец…</translation>
    </message>
    <message>
        <source>Work a column out from others, as in a spreadsheet: weight / height^2.</source>
        <translation>Вычислить столбец по другим, как в электронной таблице: вес / рост^2.</translation>
    </message>
    <message>
        <source>Filter the rows…</source>
        <translation>Отобрать строки…</translation>
    </message>
    <message>
        <source>Keep the rows that meet a condition, and set the others aside.</source>
        <translation>Оставить строки, отвечающие условию, а остальные исключить.</translation>
    </message>
    <message>
        <source>Rename table…</source>
        <translation>Переименовать таблицу…</translation>
    </message>
    <message>
        <source>Remove table from the project</source>
        <translation>Убрать таблицу из проекта</translation>
    </message>
    <message>
        <source>Its file and its networks stay. Undo brings it back.</source>
        <translation>Ее файл и сети останутся. Действие можно отменить.</translation>
    </message>
    <message>
        <source>Windows of a time series…</source>
        <translation>Окна временного ряда…</translation>
    </message>
    <message>
        <source>Make a table from which a network can learn to forecast a series.</source>
        <translation>Создать таблицу, по которой сеть научится прогнозировать ряд.</translation>
    </message>
    <message>
        <source>Find formula</source>
        <translation>Найти формулу</translation>
    </message>
    <message>
        <source>Choose the fields and the structure of a network yourself.</source>
        <translation>Самостоятельно выбрать поля и структуру сети.</translation>
    </message>
    <message>
        <source>Copy network</source>
        <translation>Копия сети</translation>
    </message>
    <message>
        <source>A copy with the same weights.</source>
        <translation>Копия с теми же весами.</translation>
    </message>
    <message>
        <source>Copy with fresh weights</source>
        <translation>Копия с новыми весами</translation>
    </message>
    <message>
        <source>A copy with the first structure and new random weights.</source>
        <translation>Копия с начальной структурой и новыми случайными весами.</translation>
    </message>
    <message>
        <source>Rename network…</source>
        <translation>Переименовать сеть…</translation>
    </message>
    <message>
        <source>Search for the shortest formula that predicts a column well, with an honest score.</source>
        <translation>Найти самую короткую формулу, которая хорошо прогнозирует столбец, и оценить ее на новых данных.</translation>
    </message>
    <message>
        <source>Delete network</source>
        <translation>Удалить сеть</translation>
    </message>
    <message>
        <source>Undo brings it back.</source>
        <translation>Действие можно отменить.</translation>
    </message>
    <message>
        <source>Parameters…</source>
        <translation>Параметры…</translation>
    </message>
    <message>
        <source>Change the tolerance, the neurons&apos; characteristic and the training options.</source>
        <translation>Изменить точность, характеристику нейронов и параметры обучения.</translation>
    </message>
    <message>
        <source>Adjust the weights so that the network solves the rows.</source>
        <translation>Подстроить веса так, чтобы сеть решала примеры.</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Завершить</translation>
    </message>
    <message>
        <source>End the work now, and keep the best result so far.</source>
        <translation>Прекратить работу и сохранить лучший из полученных результатов.</translation>
    </message>
    <message>
        <source>Forget the training: give the network new random weights.</source>
        <translation>Отменить результаты обучения: задать сети новые случайные веса.</translation>
    </message>
    <message>
        <source>Nudge the weights at random, to get training out of a dead end.</source>
        <translation>Слегка изменить веса случайным образом, чтобы вывести обучение из локального минимума.</translation>
    </message>
    <message>
        <source>Add neurons without changing the answers.</source>
        <translation>Добавить нейроны, не меняя ответов сети.</translation>
    </message>
    <message>
        <source>An honest score: train afresh five times, each time testing on a fifth of the rows left out.</source>
        <translation>Независимая оценка качества: пять раз обучить сеть заново, каждый раз тестируя ее на отложенной пятой части строк.</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Тема</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Язык (Language)</translation>
    </message>
    <message>
        <source>Project panel</source>
        <translation>Панель проекта</translation>
    </message>
    <message>
        <source>Hide it to give a small screen to the results.</source>
        <translation>Скройте ее, чтобы на небольшом экране осталось место для результатов.</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>Две страницы рядом</translation>
    </message>
    <message>
        <source>Keep this page at the side of the others, or put it back among them.</source>
        <translation>Закрепить эту страницу рядом с остальными или вернуть ее к вкладкам.</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>Закрыть вкладку</translation>
    </message>
    <message>
        <source>About NeuroPro</source>
        <translation>О программе NeuroPro</translation>
    </message>
    <message>
        <source>&amp;Look in:</source>
        <translation>&amp;Папка:</translation>
    </message>
    <message>
        <source>Files of &amp;type:</source>
        <translation>&amp;Тип файлов:</translation>
    </message>
    <message>
        <source>Turns a table into a formula that a person can read.</source>
        <translation>Превращает таблицу в понятную человеку формулу.</translation>
    </message>
    <message>
        <source>This is an independent re-creation, not the original NeuroPro. It does not read the original&apos;s projects.</source>
        <translation>Это независимо воссозданная программа, а не оригинальная NeuroPro. Проекты оригинала она не читает.</translation>
    </message>
    <message>
        <source>Free software under the MIT licence. It uses Qt, through PySide6, under the LGPL.</source>
        <translation>Свободная программа под лицензией MIT. Использует Qt через PySide6 на условиях LGPL.</translation>
    </message>
    <message>
        <source>nnet networks</source>
        <translation>Сети nnet</translation>
    </message>
    <message>
        <source>Import an nnet network</source>
        <translation>Импорт сети nnet</translation>
    </message>
    <message>
        <source>Does table “{name}” hold this network&apos;s patterns: its inputs, and then its outputs?</source>
        <translation>Содержит ли таблица «{name}» образцы для этой сети: сначала входы, затем выходы?</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>Да</translation>
    </message>
    <message>
        <source>No</source>
        <translation>Нет</translation>
    </message>
    <message>
        <source>Copy the formula</source>
        <translation>Копировать формулу</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Экспорт</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>Открыть</translation>
    </message>
    <message>
        <source>Saved {path}</source>
        <translation>Сохранено: {path}</translation>
    </message>
    <message>
        <source>The formula is copied.</source>
        <translation>Формула скопирована.</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Слой</translation>
    </message>
    <message>
        <source>The layer that gets the new neurons.</source>
        <translation>Слой, в который добавятся нейроны.</translation>
    </message>
    <message>
        <source>Neurons to add</source>
        <translation>Сколько нейронов добавить</translation>
    </message>
    <message>
        <source>Rename a network</source>
        <translation>Переименование сети</translation>
    </message>
    <message>
        <source>Network name</source>
        <translation>Имя сети</translation>
    </message>
    <message>
        <source>Deleted “{name}”. Undo brings it back.</source>
        <translation>Сеть «{name}» удалена. Действие можно отменить.</translation>
    </message>
    <message>
        <source>Simplify</source>
        <translation>Упрощение</translation>
    </message>
    <message>
        <source>The network has changed. Train it again.</source>
        <translation>Сеть изменилась. Обучите ее снова.</translation>
    </message>
    <message>
        <source>Grow</source>
        <translation>Добавление нейронов</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Добавить</translation>
    </message>
    <message>
        <source>Nothing is running.</source>
        <translation>Сейчас ничего не выполняется.</translation>
    </message>
    <message>
        <source>NeuroPro projects</source>
        <translation>Проекты NeuroPro</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>Без имени</translation>
    </message>
    <message>
        <source>Save the changes to “{name}”?</source>
        <translation>Сохранить изменения в проекте «{name}»?</translation>
    </message>
    <message>
        <source>Don&apos;t save</source>
        <translation>Не сохранять</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Открыть</translation>
    </message>
    <message>
        <source>Opening {file}…</source>
        <translation>Открывается {file}…</translation>
    </message>
    <message>
        <source>Opening the example…</source>
        <translation>Открывается пример…</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>Обучение</translation>
    </message>
    <message>
        <source>Save the project</source>
        <translation>Сохранение проекта</translation>
    </message>
    <message>
        <source>{name} (no data)</source>
        <translation>{name} (без данных)</translation>
    </message>
    <message>
        <source>Save without data</source>
        <translation>Сохранение без данных</translation>
    </message>
    <message>
        <source>Python scripts</source>
        <translation>Скрипты Python</translation>
    </message>
    <message>
        <source>Save history as a script</source>
        <translation>Сохранение истории как скрипта</translation>
    </message>
    <message>
        <source>There is nothing to undo.</source>
        <translation>Отменять нечего.</translation>
    </message>
    <message>
        <source>There is nothing to redo.</source>
        <translation>Повторять нечего.</translation>
    </message>
    <message>
        <source>Saving {file}…</source>
        <translation>Сохраняется {file}…</translation>
    </message>
    <message>
        <source>Open data file</source>
        <translation>Открыть файл данных</translation>
    </message>
    <message>
        <source>The clipboard holds no table. Copy some cells in a spreadsheet first.</source>
        <translation>В буфере обмена нет таблицы. Сначала скопируйте ячейки в электронной таблице.</translation>
    </message>
    <message>
        <source>Reading the clipboard…</source>
        <translation>Чтение буфера обмена…</translation>
    </message>
    <message>
        <source>This table did not come from a file.</source>
        <translation>Эта таблица получена не из файла.</translation>
    </message>
    <message>
        <source>Save the table</source>
        <translation>Сохранение таблицы</translation>
    </message>
    <message>
        <source>Checking the format…</source>
        <translation>Проверка формата…</translation>
    </message>
    <message>
        <source>Saving to {file} would lose something:</source>
        <translation>При сохранении в {file} часть сведений будет потеряна:</translation>
    </message>
    <message>
        <source>Choose another file or format</source>
        <translation>Выбрать другой файл или формат</translation>
    </message>
    <message>
        <source>Save anyway</source>
        <translation>Все равно сохранить</translation>
    </message>
    <message>
        <source>Rename a table</source>
        <translation>Переименование таблицы</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Имя</translation>
    </message>
    <message>
        <source>The table has no columns.</source>
        <translation>В таблице нет столбцов.</translation>
    </message>
    <message>
        <source>Cells replaced: {count}.</source>
        <translation>Заменено ячеек: {count}.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Отменить</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>ОК</translation>
    </message>
    <message>
        <source>All that NeuroPro reads</source>
        <translation>Все поддерживаемые файлы</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>Все файлы</translation>
    </message>
    <message>
        <source>{path} already exists. Replace it?</source>
        <translation>Файл {path} уже существует. Заменить его?</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Заменить</translation>
    </message>
    <message>
        <source>The field is not used</source>
        <translation>Поле не используется сетью</translation>
    </message>
    <message>
        <source>The field is an input</source>
        <translation>Поле является входным для сети</translation>
    </message>
    <message>
        <source>The field is an output</source>
        <translation>Поле является выходным для сети</translation>
    </message>
    <message>
        <source>Quantitative (continuous)</source>
        <translation>Количественный (непрерывный)</translation>
    </message>
    <message>
        <source>Qualitative (discrete)</source>
        <translation>Качественный (дискретный)</translation>
    </message>
    <message>
        <source>Fields of the data file</source>
        <translation>Поля в файле данных</translation>
    </message>
    <message>
        <source>The network is given this field&apos;s values.</source>
        <translation>Поле является входным для сети: его значения подаются на входы.</translation>
    </message>
    <message>
        <source>The network learns to predict this field.</source>
        <translation>Поле является выходным для сети: она учится его прогнозировать.</translation>
    </message>
    <message>
        <source>A measurement: any number within a range.</source>
        <translation>Измерение: любое число из некоторого диапазона.</translation>
    </message>
    <message>
        <source>One of a few states, such as a class or a sort.</source>
        <translation>Одно из нескольких состояний, например класс или сорт.</translation>
    </message>
    <message>
        <source>Monotone direction</source>
        <translation>Монотонность по полю</translation>
    </message>
    <message>
        <source>Use of the field</source>
        <translation>Использование поля</translation>
    </message>
    <message>
        <source>Type of values</source>
        <translation>Тип значений поля</translation>
    </message>
    <message>
        <source>A number is one signal. A qualitative field takes one for each state, or one for two states.</source>
        <translation>Число — это один сигнал. Качественному полю нужно по сигналу на состояние, а при двух состояниях — один.</translation>
    </message>
    <message>
        <source>Input fields</source>
        <translation>Число входных полей</translation>
    </message>
    <message>
        <source>Network inputs</source>
        <translation>Число входов сети</translation>
    </message>
    <message>
        <source>Output fields</source>
        <translation>Число выходных полей</translation>
    </message>
    <message>
        <source>Network outputs</source>
        <translation>Число выходов сети</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>Использование</translation>
    </message>
    <message>
        <source>qualitative</source>
        <translation>качественный</translation>
    </message>
    <message>
        <source>quantitative</source>
        <translation>количественный</translation>
    </message>
    <message>
        <source>Discrete states</source>
        <translation>Дискретные состояния</translation>
    </message>
    <message>
        <source>Range of values</source>
        <translation>Диапазон изменения значений поля</translation>
    </message>
    <message>
        <source>Tolerance, ±</source>
        <translation>Точность, ±</translation>
    </message>
    <message>
        <source>How far a prediction may be from the value and still count as right, in the field&apos;s own units.</source>
        <translation>Насколько прогноз может отличаться от значения и все же считаться правильным, в единицах самого поля.</translation>
    </message>
    <message>
        <source>{share}% of the range: about {value}</source>
        <translation>{share}% диапазона: около {value}</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>Точность</translation>
    </message>
    <message>
        <source>Number of layers</source>
        <translation>Число слоев нейронов</translation>
    </message>
    <message>
        <source>Nonlinearity</source>
        <translation>Нелинейность</translation>
    </message>
    <message>
        <source>Network parameters</source>
        <translation>Параметры сети</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Изменение</translation>
    </message>
    <message>
        <source>New network</source>
        <translation>Новая сеть</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>Создать</translation>
    </message>
    <message>
        <source>Inputs and outputs</source>
        <translation>Входы и выходы</translation>
    </message>
    <message>
        <source>Network structure</source>
        <translation>Структура сети</translation>
    </message>
    <message>
        <source>Rows and training</source>
        <translation>Выборки и обучение</translation>
    </message>
    <message>
        <source>Classic preset</source>
        <translation>Классический режим</translation>
    </message>
    <message>
        <source>As the original NeuroPro: every row trains, none is held out, and rows with gaps are skipped.</source>
        <translation>Как в оригинальной NeuroPro: обучение на всех строках, без тестовой выборки; строки с пропусками исключаются.</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Вид сети</translation>
    </message>
    <message>
        <source>As found in the table</source>
        <translation>Определить по таблице</translation>
    </message>
    <message>
        <source>Rows are independent</source>
        <translation>Строки независимы</translation>
    </message>
    <message>
        <source>Rows that share this field&apos;s value, such as one patient&apos;s visits, stay on one side of the split.</source>
        <translation>Строки с одним значением этого поля, например визиты одного пациента, попадают в одну выборку.</translation>
    </message>
    <message>
        <source>Keep rows together by</source>
        <translation>Не разделять строки по полю</translation>
    </message>
    <message>
        <source>Another of the project&apos;s tables gives the honest score, in place of a share of this one.</source>
        <translation>Качество оценивается на другой таблице проекта, а не на части этой.</translation>
    </message>
    <message>
        <source>Hold-out table</source>
        <translation>Тестовая таблица</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Зерно генератора</translation>
    </message>
    <message>
        <source>The same seed gives the same split and first weights.</source>
        <translation>При одном и том же зерне (начальном значении) генератора случайных чисел получаются те же выборки и начальные веса.</translation>
    </message>
    <message>
        <source>Output and weights…</source>
        <translation>Выход и веса…</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Строки</translation>
    </message>
    <message>
        <source>Give a name.</source>
        <translation>Введите имя.</translation>
    </message>
    <message>
        <source>Looking at the fields…</source>
        <translation>Просмотр полей…</translation>
    </message>
    <message>
        <source>Cyrillic (Windows-1251)</source>
        <translation>Кириллица (Windows-1251)</translation>
    </message>
    <message>
        <source>Cyrillic (DOS 866)</source>
        <translation>Кириллица (DOS 866)</translation>
    </message>
    <message>
        <source>Cyrillic (KOI8-R)</source>
        <translation>Кириллица (KOI8-R)</translation>
    </message>
    <message>
        <source>Western (Windows-1252)</source>
        <translation>Западноевропейская (Windows-1252)</translation>
    </message>
    <message>
        <source>Western (DOS 850)</source>
        <translation>Западноевропейская (DOS 850)</translation>
    </message>
    <message>
        <source>Central European (Windows-1250)</source>
        <translation>Центральноевропейская (Windows-1250)</translation>
    </message>
    <message>
        <source>Central European (DOS 852)</source>
        <translation>Центральноевропейская (DOS 852)</translation>
    </message>
    <message>
        <source>Baltic (Windows-1257)</source>
        <translation>Балтийская (Windows-1257)</translation>
    </message>
    <message>
        <source>Greek (Windows-1253)</source>
        <translation>Греческая (Windows-1253)</translation>
    </message>
    <message>
        <source>Turkish (Windows-1254)</source>
        <translation>Турецкая (Windows-1254)</translation>
    </message>
    <message>
        <source>Chinese (GB18030)</source>
        <translation>Китайская (GB18030)</translation>
    </message>
    <message>
        <source>Japanese (Shift JIS)</source>
        <translation>Японская (Shift JIS)</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>Запятая</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>Точка с запятой</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>Табуляция</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>Пробелы</translation>
    </message>
    <message>
        <source>Aligned columns</source>
        <translation>Выровненные столбцы</translation>
    </message>
    <message>
        <source>File in the archive</source>
        <translation>Файл в архиве</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>Лист</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>Кодировка</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>Разделитель</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>Десятичный разделитель</translation>
    </message>
    <message>
        <source>Point</source>
        <translation>Точка</translation>
    </message>
    <message>
        <source>Row with the names</source>
        <translation>Строка с именами</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Нет</translation>
    </message>
    <message>
        <source>Dates</source>
        <translation>Даты</translation>
    </message>
    <message>
        <source>Day first</source>
        <translation>Сначала день</translation>
    </message>
    <message>
        <source>Month first</source>
        <translation>Сначала месяц</translation>
    </message>
    <message>
        <source>Open {file}</source>
        <translation>Открытие файла {file}</translation>
    </message>
    <message>
        <source>Transpose: each row of the file is a field</source>
        <translation>Транспонировать: поля записаны по строкам</translation>
    </message>
    <message>
        <source>Leave out the hidden rows</source>
        <translation>Исключить скрытые строки</translation>
    </message>
    <message>
        <source>The first rows, as they will be read.</source>
        <translation>Так будут прочитаны первые строки.</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Столбец</translation>
    </message>
    <message>
        <source>Automatic: {value}</source>
        <translation>Авто: {value}</translation>
    </message>
    <message>
        <source>Windows of a time series</source>
        <translation>Окна временного ряда</translation>
    </message>
    <message>
        <source>Make the table</source>
        <translation>Создать таблицу</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>Ряд</translation>
    </message>
    <message>
        <source>Each row of the new table holds the last few values and, at its end, the field to predict. Networks on it are tested on the latest rows.</source>
        <translation>В каждой строке новой таблицы — несколько последних значений, а в конце — прогнозируемое поле. Сети для нее тестируются на самых поздних строках.</translation>
    </message>
    <message>
        <source>NeuroPro&apos;s window needs some system libraries. On Debian or Ubuntu, install them with:</source>
        <translation>Окну NeuroPro нужны системные библиотеки. В Debian или Ubuntu их можно установить так:</translation>
    </message>
    <message>
        <source>There is no display to open a window on. For the command line, see neuropro --help.</source>
        <translation>Нет дисплея, на котором можно открыть окно. О командной строке см. neuropro --help.</translation>
    </message>
    <message>
        <source>Make the network smaller.</source>
        <translation>Уменьшить размер сети.</translation>
    </message>
    <message>
        <source>Undo: {change}</source>
        <translation>Отменить: {change}</translation>
    </message>
    <message>
        <source>Redo: {change}</source>
        <translation>Повторить: {change}</translation>
    </message>
    <message>
        <source>Something went wrong inside NeuroPro. Your work is unchanged, and you can save it.</source>
        <translation>В NeuroPro произошла внутренняя ошибка. Ваша работа не пострадала, ее можно сохранить.</translation>
    </message>
    <message>
        <source>Not used</source>
        <translation>Не используется</translation>
    </message>
    <message>
        <source>As the network</source>
        <translation>Как у сети</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>Нет</translation>
    </message>
    <message>
        <source>Rising</source>
        <translation>Растет</translation>
    </message>
    <message>
        <source>Falling</source>
        <translation>Убывает</translation>
    </message>
    <message>
        <source>Rising: no output ever falls as this input grows. Falling: none ever rises. Choose one if you know it to be so.</source>
        <translation>«Растет»: с ростом этого входа ни один выход не убывает. «Убывает»: ни один не растет. Выбирайте, только если знаете, что это так.</translation>
    </message>
    <message>
        <source>Set aside: {reason}.</source>
        <translation>Не используется: {reason}.</translation>
    </message>
    <message>
        <source>Autosave failed. {cause}</source>
        <translation>Автосохранение не удалось. {cause}</translation>
    </message>
    <message>
        <source>NeuroPro closed without saving “{name}” ({time}). Recover the work?</source>
        <translation>Программа закрылась, не сохранив проект «{name}» ({time}). Восстановить его?</translation>
    </message>
    <message>
        <source>Recover</source>
        <translation>Восстановить</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Удалить</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>Позже</translation>
    </message>
    <message>
        <source>Recovering…</source>
        <translation>Восстановление…</translation>
    </message>
    <message>
        <source>Closing…</source>
        <translation>Закрытие…</translation>
    </message>
    <message>
        <source>{file} has changed since the project read it.</source>
        <translation>Файл {file} изменился после того, как был прочитан.</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>Обновить</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Проект</translation>
    </message>
    <message>
        <source>Data files</source>
        <translation>Файлы данных</translation>
    </message>
    <message>
        <source>Network description</source>
        <translation>Описание сети</translation>
    </message>
    <message>
        <source>Press Find formula or New network.</source>
        <translation>Нажмите «Найти формулу» или «Новая сеть».</translation>
    </message>
    <message>
        <source>Open a data file first.</source>
        <translation>Сначала откройте файл данных.</translation>
    </message>
    <message>
        <source>Data file</source>
        <translation>Файл данных</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Как в системе</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Светлая</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Темная</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Скрыть</translation>
    </message>
    <message>
        <source>(gap)</source>
        <translation>(пропуск)</translation>
    </message>
    <message>
        <source>Click a pixel to change it.</source>
        <translation>Щелкните пиксель, чтобы изменить его.</translation>
    </message>
    <message>
        <source>Cross-validated score against size</source>
        <translation>Качество по кросс-валидации и размер</translation>
    </message>
    <message>
        <source>Each point is a formula. Click one to take it, or use the arrow keys.</source>
        <translation>Каждая точка — формула. Выберите ее щелчком или клавишами со стрелками.</translation>
    </message>
    <message>
        <source>Score on hold-out rows against size</source>
        <translation>Качество на тестовой выборке и размер</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>Качество</translation>
    </message>
    <message>
        <source>guessing</source>
        <translation>наивный прогноз</translation>
    </message>
    <message>
        <source>linear model</source>
        <translation>линейная модель</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>рекомендуемая</translation>
    </message>
    <message>
        <source>chosen</source>
        <translation>выбранная</translation>
    </message>
    <message>
        <source>The score of the best formula of each size, on rows that played no part in finding it.</source>
        <translation>Качество лучшей формулы каждого размера на строках, не участвовавших в ее поиске.</translation>
    </message>
    <message>
        <source>Clear the cells</source>
        <translation>Очистить ячейки</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Столбцы</translation>
    </message>
    <message>
        <source>Add a row at the end</source>
        <translation>Добавить строку в конец</translation>
    </message>
    <message>
        <source>Insert rows above</source>
        <translation>Добавить строки выше</translation>
    </message>
    <message>
        <source>Paste as new rows</source>
        <translation>Вставить как новые строки</translation>
    </message>
    <message>
        <source>Delete the rows</source>
        <translation>Удалить строки</translation>
    </message>
    <message>
        <source>Sort ascending</source>
        <translation>Сортировать по возрастанию</translation>
    </message>
    <message>
        <source>Sort descending</source>
        <translation>Сортировать по убыванию</translation>
    </message>
    <message>
        <source>Add a column…</source>
        <translation>Добавить столбец…</translation>
    </message>
    <message>
        <source>Rename the column…</source>
        <translation>Переименовать столбец…</translation>
    </message>
    <message>
        <source>Label, unit and codes…</source>
        <translation>Метка, единица и коды…</translation>
    </message>
    <message>
        <source>Delete the columns</source>
        <translation>Удалить столбцы</translation>
    </message>
    <message>
        <source>Change the formula…</source>
        <translation>Изменить формулу…</translation>
    </message>
    <message>
        <source>Select some cells first.</source>
        <translation>Сначала выделите ячейки.</translation>
    </message>
    <message>
        <source>Add a column</source>
        <translation>Добавление столбца</translation>
    </message>
    <message>
        <source>Rename a column</source>
        <translation>Переименование столбца</translation>
    </message>
    <message>
        <source>Turn such cells into gaps</source>
        <translation>Заменить такие ячейки пропусками</translation>
    </message>
    <message>
        <source>A number</source>
        <translation>Число</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>Классы</translation>
    </message>
    <message>
        <source>Ordered levels</source>
        <translation>Упорядоченные уровни</translation>
    </message>
    <message>
        <source>Time to an event</source>
        <translation>Время до события</translation>
    </message>
    <message>
        <source>Levels, from the lowest</source>
        <translation>Уровни по возрастанию</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>Ниже</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>автоматически</translation>
    </message>
    <message>
        <source>Type of {name}</source>
        <translation>Тип поля {name}</translation>
    </message>
    <message>
        <source>The field that says for how long each row was followed, until its event or censoring.</source>
        <translation>Поле, в котором записано время наблюдения до события или до цензурирования.</translation>
    </message>
    <message>
        <source>Follow-up time</source>
        <translation>Время наблюдения</translation>
    </message>
    <message>
        <source>The time by which the risk is given, in the units of the follow-up time.</source>
        <translation>Срок, к которому рассчитывается риск, в единицах времени наблюдения.</translation>
    </message>
    <message>
        <source>Risk by</source>
        <translation>Риск к моменту</translation>
    </message>
    <message>
        <source>Verbalization</source>
        <translation>Вербализация</translation>
    </message>
    <message>
        <source>The rest is too long to show. Save the text, or simplify the network.</source>
        <translation>Текст слишком длинный и показан не полностью. Сохраните его в файл или упростите сеть.</translation>
    </message>
    <message>
        <source>Save the results</source>
        <translation>Сохранение результатов</translation>
    </message>
    <message>
        <source>Copy the whole table</source>
        <translation>Копировать всю таблицу</translation>
    </message>
    <message>
        <source>That is too much for the clipboard. Save the table to a file instead.</source>
        <translation>Таблица слишком велика для буфера обмена. Сохраните ее в файл.</translation>
    </message>
    <message>
        <source>bias</source>
        <translation>смещение</translation>
    </message>
    <message>
        <source>A name from your subject. It appears in every view and export.</source>
        <translation>Название из вашей предметной области. Оно появится во всех окнах и при экспорте.</translation>
    </message>
    <message>
        <source>Insert a column</source>
        <translation>Вставить столбец</translation>
    </message>
    <message>
        <source>Computed column</source>
        <translation>Вычисляемый столбец</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>Вычислить</translation>
    </message>
    <message>
        <source>the formula itself</source>
        <translation>сама формула</translation>
    </message>
    <message>
        <source>As in a spreadsheet: + - * / ^, brackets, LN, SQRT, MIN, MAX, ROUND, IF(condition; then; else).</source>
        <translation>Как в электронной таблице: + - * / ^, скобки, LN, КОРЕНЬ, МИН, МАКС, ОКРУГЛ, ЕСЛИ(условие; то; иначе).</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>Формула</translation>
    </message>
    <message>
        <source>weight / height^2</source>
        <translation>вес / рост^2</translation>
    </message>
    <message>
        <source>Keep only the values</source>
        <translation>Оставить только значения</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Результат</translation>
    </message>
    <message>
        <source>Rows with a result: {count} of {rows}.</source>
        <translation>Строк с результатом: {count} из {rows}.</translation>
    </message>
    <message>
        <source>Type a formula.</source>
        <translation>Введите формулу.</translation>
    </message>
    <message>
        <source>Filter the rows</source>
        <translation>Отбор строк</translation>
    </message>
    <message>
        <source>Compare with =, &lt;&gt;, &lt;, &lt;=, &gt; or &gt;=, and join conditions with AND and OR. Put text in quotes.</source>
        <translation>Сравнивайте знаками =, &lt;&gt;, &lt;, &lt;=, &gt; и &gt;=, соединяйте условия словами И и ИЛИ. Текст берите в кавычки.</translation>
    </message>
    <message>
        <source>Keep the rows where</source>
        <translation>Оставить строки, где</translation>
    </message>
    <message>
        <source>age &gt;= 18 and sex = &quot;f&quot;</source>
        <translation>возраст &gt;= 18 и пол = &quot;ж&quot;</translation>
    </message>
    <message>
        <source>Rows that are kept: {count} of {rows}.</source>
        <translation>Останется строк: {count} из {rows}.</translation>
    </message>
    <message>
        <source>Describe {name}</source>
        <translation>Описание поля {name}</translation>
    </message>
    <message>
        <source>1 = male</source>
        <translation>1 = мужской</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>Метка</translation>
    </message>
    <message>
        <source>The name in full words, for plots and calculators.</source>
        <translation>Полное название для графиков и калькуляторов.</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>Единица измерения</translation>
    </message>
    <message>
        <source>Meanings of codes</source>
        <translation>Значения кодов</translation>
    </message>
    <message>
        <source>One code on each line.</source>
        <translation>По одному коду в строке.</translation>
    </message>
    <message>
        <source>“{text}” should have the form CODE = MEANING.</source>
        <translation>«{text}» нужно записать в виде КОД = ЗНАЧЕНИЕ.</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>Закреплен</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Вес</translation>
    </message>
    <message>
        <source>Training leaves a fixed weight as it is.</source>
        <translation>Закрепленный вес при обучении не меняется.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Удалить</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Применить</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>да</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Откуда</translation>
    </message>
    <message>
        <source>PNG pictures</source>
        <translation>Изображения PNG</translation>
    </message>
    <message>
        <source>SVG drawings</source>
        <translation>Рисунки SVG</translation>
    </message>
    <message>
        <source>Copy the picture</source>
        <translation>Копировать рисунок</translation>
    </message>
    <message>
        <source>Save the picture as PNG or SVG…</source>
        <translation>Сохранить рисунок как PNG или SVG…</translation>
    </message>
    <message>
        <source>Save the picture</source>
        <translation>Сохранение рисунка</translation>
    </message>
    <message>
        <source>none</source>
        <translation>нет</translation>
    </message>
    <message>
        <source>Column to predict</source>
        <translation>Что прогнозировать</translation>
    </message>
    <message>
        <source>any</source>
        <translation>∞</translation>
    </message>
    <message>
        <source>Predict it too</source>
        <translation>Добавить к выходам</translation>
    </message>
    <message>
        <source>Make the selected field one more output of the same search.</source>
        <translation>Прогнозировать в том же поиске и выбранное поле.</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>Монотонность</translation>
    </message>
    <message>
        <source>{name} (predicted too)</source>
        <translation>{name} (тоже выход)</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Дополнительно</translation>
    </message>
    <message>
        <source>Testing</source>
        <translation>Тестирование</translation>
    </message>
    <message>
        <source>Compare the network&apos;s predictions with the known values, on this table or another.</source>
        <translation>Сравнить прогнозы сети с известными значениями в этой или другой таблице.</translation>
    </message>
    <message>
        <source>Input significance</source>
        <translation>Значимость входов</translation>
    </message>
    <message>
        <source>How much each input matters to the network&apos;s answers.</source>
        <translation>Насколько каждый вход влияет на ответы сети.</translation>
    </message>
    <message>
        <source>The network as formulas that you can work through by hand.</source>
        <translation>Сеть в виде формул, по которым можно считать вручную.</translation>
    </message>
    <message>
        <source>Diagram</source>
        <translation>Схема</translation>
    </message>
    <message>
        <source>See the network, name its neurons, and change a weight by hand.</source>
        <translation>Посмотреть на сеть, дать имена нейронам, изменить вес вручную.</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>Что если</translation>
    </message>
    <message>
        <source>Type or slide a new case, and see the answer and what each input contributed.</source>
        <translation>Задать значения входов числами или ползунками и увидеть прогноз и вклад каждого входа.</translation>
    </message>
    <message>
        <source>AUC, calibration, the decision curve, a cut-off, odds ratios and the points card.</source>
        <translation>AUC, калибровка, кривая принятия решений, порог отсечения, отношения шансов и балльная шкала.</translation>
    </message>
    <message>
        <source>An additive model as rulers, on which an answer can be read without a computer.</source>
        <translation>Аддитивная модель в виде шкал, по которым прогноз можно найти без компьютера.</translation>
    </message>
    <message>
        <source>Response surface</source>
        <translation>Поверхность отклика</translation>
    </message>
    <message>
        <source>The answer over any two inputs, as contours with the measured rows.</source>
        <translation>Зависимость отклика от любых двух входов: линии уровня и точки наблюдений.</translation>
    </message>
    <message>
        <source>Best inputs</source>
        <translation>Оптимальные входы</translation>
    </message>
    <message>
        <source>Find the inputs that give the highest, the lowest or a required answer, or do so at the least cost.</source>
        <translation>Найти входы, при которых выход максимален, минимален или равен заданному, в том числе при наименьших затратах.</translation>
    </message>
    <message>
        <source>Decision boundary</source>
        <translation>Граница решений</translation>
    </message>
    <message>
        <source>For two inputs: the rows, and the network&apos;s answer at every point, as it learns.</source>
        <translation>Для сети с двумя входами: примеры и ответ сети в каждой точке плоскости по ходу обучения.</translation>
    </message>
    <message>
        <source>Tabular functions</source>
        <translation>Табличные функции</translation>
    </message>
    <message>
        <source>The function of each hidden neuron of an FTF network.</source>
        <translation>Функция каждого скрытого нейрона сети ФТФ.</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>Изображения</translation>
    </message>
    <message>
        <source>For inputs that are pixels: each row as a picture, with the network&apos;s answer.</source>
        <translation>Для входов-пикселей: каждая строка в виде изображения с ответом сети.</translation>
    </message>
    <message>
        <source>Continue a time series, and compare that with repeating its last value.</source>
        <translation>Продолжить временной ряд и сравнить прогноз с повтором последнего значения.</translation>
    </message>
    <message>
        <source>Compare networks</source>
        <translation>Сравнение сетей</translation>
    </message>
    <message>
        <source>The project&apos;s networks side by side, by size and honest score.</source>
        <translation>Сравнить сети проекта по размеру и независимой оценке качества.</translation>
    </message>
    <message>
        <source>Data check</source>
        <translation>Проверка данных</translation>
    </message>
    <message>
        <source>Look for conflicts, gaps, outliers and other things that keep a network from learning.</source>
        <translation>Найти противоречия, пропуски, выбросы и другие помехи обучению.</translation>
    </message>
    <message>
        <source>Forecast a series</source>
        <translation>Прогноз ряда</translation>
    </message>
    <message>
        <source>Continue a dated column, with a 95% band. Its season and trend are found from its past.</source>
        <translation>Построить прогноз временного ряда с 95%-м интервалом. Сезонность и тренд определяются по самому ряду.</translation>
    </message>
    <message>
        <source>Start page</source>
        <translation>Начальная страница</translation>
    </message>
    <message>
        <source>Training and simplification</source>
        <translation>Обучение и упрощение</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>Руководство</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Данные</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>Идет работа…</translation>
    </message>
    <message>
        <source>Preparing the calculations for this computer. The first start takes up to a minute; later ones are quick.</source>
        <translation>Подготовка вычислений для этого компьютера. Первый запуск занимает до минуты, следующие будут быстрыми.</translation>
    </message>
    <message>
        <source>The output that is drawn.</source>
        <translation>Какой выход показан.</translation>
    </message>
    <message>
        <source>Train slowly</source>
        <translation>Обучать медленно</translation>
    </message>
    <message>
        <source>The background is the network&apos;s answer, and the marks are the rows.</source>
        <translation>Фон — ответ сети, значки — строки таблицы.</translation>
    </message>
    <message>
        <source>Hollow marks are hold-out rows.</source>
        <translation>Полые значки — тестовая выборка.</translation>
    </message>
    <message>
        <source>Cycles: {count}.</source>
        <translation>Циклов: {count}.</translation>
    </message>
    <message>
        <source>Words among numbers</source>
        <translation>Слова среди чисел</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Сохранить…</translation>
    </message>
    <message>
        <source>Find the best inputs</source>
        <translation>Найти оптимальные входы</translation>
    </message>
    <message>
        <source>Open answer {number} in What if</source>
        <translation>Решение {number} в «Что если»</translation>
    </message>
    <message>
        <source>The rows concerned. A double click goes to the cell in the table.</source>
        <translation>Строки, к которым относится замечание. Двойной щелчок открывает ячейку в таблице.</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>Тема</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>Замечание</translation>
    </message>
    <message>
        <source>Of two networks with about the same score, prefer the smaller. A double click makes one active.</source>
        <translation>Из двух сетей примерно равного качества выбирайте меньшую. Двойной щелчок делает сеть активной.</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>Сравнение</translation>
    </message>
    <message>
        <source>training</source>
        <translation>обучающая</translation>
    </message>
    <message>
        <source>validation</source>
        <translation>проверочная</translation>
    </message>
    <message>
        <source>hold-out</source>
        <translation>тестовая</translation>
    </message>
    <message>
        <source>new</source>
        <translation>новая</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>исключена</translation>
    </message>
    <message>
        <source>The column that the network will learn to predict.</source>
        <translation>Столбец, который сеть научится прогнозировать.</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>Изменить…</translation>
    </message>
    <message>
        <source>Show all rows</source>
        <translation>Показать все строки</translation>
    </message>
    <message>
        <source>Apply again</source>
        <translation>Применить заново</translation>
    </message>
    <message>
        <source>Filter: {where}. Rows set aside: {count}.</source>
        <translation>Фильтр: {where}. Исключено строк: {count}.</translation>
    </message>
    <message>
        <source>Edited rows that do not meet it, and are still in use: {count}.</source>
        <translation>Измененных строк, которые ему не отвечают, но пока используются: {count}.</translation>
    </message>
    <message>
        <source>The part that each row plays for the network “{name}”.</source>
        <translation>К какой выборке относится каждая строка для сети «{name}».</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>Поиск…</translation>
    </message>
    <message>
        <source>The table does not hold “{text}”.</source>
        <translation>В таблице нет «{text}».</translation>
    </message>
    <message>
        <source>This row has no answer, for want of inputs.</source>
        <translation>Для этой строки нет прогноза: не хватает входных данных.</translation>
    </message>
    <message>
        <source>Show the signals for this row of the table.</source>
        <translation>Показать сигналы для этой строки таблицы.</translation>
    </message>
    <message>
        <source>Or click a neuron in the diagram.</source>
        <translation>Или щелкните нейрон на схеме.</translation>
    </message>
    <message>
        <source>Neuron</source>
        <translation>Нейрон</translation>
    </message>
    <message>
        <source>Signals of row</source>
        <translation>Сигналы строки</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Крупнее</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Мельче</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>Вписать</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Закрыть</translation>
    </message>
    <message>
        <source>Weights: {weights}. Neurons: {neurons}. Inputs: {inputs} of {total}.</source>
        <translation>Весов: {weights}. Нейронов: {neurons}. Входов: {inputs} из {total}.</translation>
    </message>
    <message>
        <source>Keep the best formula so far.</source>
        <translation>Оставить лучшую из найденных формул.</translation>
    </message>
    <message>
        <source>How often each input was kept</source>
        <translation>Частота отбора входов</translation>
    </message>
    <message>
        <source>The search is repeated on five parts of the rows. Trust inputs that it always keeps.</source>
        <translation>Поиск повторяется на пяти подвыборках. Доверяйте входам, которые отбираются каждый раз.</translation>
    </message>
    <message>
        <source>Copy the formula.</source>
        <translation>Копировать формулу.</translation>
    </message>
    <message>
        <source>Every step with every digit, as the lab manual has it.</source>
        <translation>Пошаговая запись без округления, как в лабораторном практикуме.</translation>
    </message>
    <message>
        <source>Numbers: {weights}. Inputs: {inputs} of {total}.</source>
        <translation>Коэффициентов: {weights}. Входов: {inputs} из {total}.</translation>
    </message>
    <message>
        <source>Constants ± standard errors</source>
        <translation>Коэффициенты ± стандартные ошибки</translation>
    </message>
    <message>
        <source>Formula for {name}</source>
        <translation>Формула для {name}</translation>
    </message>
    <message>
        <source>Card for {name}</source>
        <translation>Шкала для {name}</translation>
    </message>
    <message>
        <source>The best network so far is kept, unpruned. Simplify it, or search again.</source>
        <translation>Сохранена лучшая из полученных сетей, без упрощения. Упростите ее или повторите поиск.</translation>
    </message>
    <message>
        <source>The search was stopped before its first formula.</source>
        <translation>Поиск остановлен до того, как нашлась первая формула.</translation>
    </message>
    <message>
        <source>NeuroPro tries many equations and networks, and recommends the smallest that predicts about as well as the best. Its score comes from rows that played no part in the search.</source>
        <translation>NeuroPro перебирает множество уравнений и сетей и рекомендует самую простую формулу, которая почти не уступает лучшей. Ее качество оценивается на строках, не участвовавших в поиске.</translation>
    </message>
    <message>
        <source>Choose the column to predict, and press Find formula.</source>
        <translation>Выберите прогнозируемый столбец и нажмите «Найти формулу».</translation>
    </message>
    <message>
        <source>The curve appears as the first formulas are found.</source>
        <translation>Кривая появится вместе с первыми формулами.</translation>
    </message>
    <message>
        <source>Preparing…</source>
        <translation>Подготовка…</translation>
    </message>
    <message>
        <source>Steps from the last value</source>
        <translation>Шагов от последнего значения</translation>
    </message>
    <message>
        <source>The series</source>
        <translation>Ряд</translation>
    </message>
    <message>
        <source>Forecasts of the hold-out</source>
        <translation>Прогнозы на тестовой выборке</translation>
    </message>
    <message>
        <source>Same as the last value</source>
        <translation>Повтор последнего значения</translation>
    </message>
    <message>
        <source>The hidden neuron whose function is drawn.</source>
        <translation>Скрытый нейрон, функция которого показана.</translation>
    </message>
    <message>
        <source>The neuron works out P from the inputs, and answers K = F(P). Each dot is the K that a training row would need, which depends on its outputs too.</source>
        <translation>Нейрон вычисляет P по входам и выдает K = F(P). Каждая точка — значение K, нужное одной обучающей строке; оно зависит и от ее выходов.</translation>
    </message>
    <message>
        <source>Neuron {number}</source>
        <translation>Нейрон {number}</translation>
    </message>
    <message>
        <source>The training rows</source>
        <translation>Обучающие строки</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Назад</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>Вперед</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>Содержание</translation>
    </message>
    <message>
        <source>The manual is missing from this installation.</source>
        <translation>В этой установке нет руководства.</translation>
    </message>
    <message>
        <source>Copy the numbers, for a spreadsheet.</source>
        <translation>Копировать числа для электронной таблицы.</translation>
    </message>
    <message>
        <source>Save the numbers as a table.</source>
        <translation>Сохранить числа как таблицу.</translation>
    </message>
    <message>
        <source>Significance of the inputs</source>
        <translation>Значимость входных сигналов</translation>
    </message>
    <message>
        <source>0 (removed)</source>
        <translation>0 (удален)</translation>
    </message>
    <message>
        <source>How much the answers change when an input is held at its mean. The largest is 1.</source>
        <translation>Насколько меняются ответы, если заменить вход его средним. Наибольшая значимость равна 1.</translation>
    </message>
    <message>
        <source>Shown: {count} of {total}. Copy and Save give all.</source>
        <translation>Показано {count} из {total}. Копируются и сохраняются все.</translation>
    </message>
    <message>
        <source>{name} significance</source>
        <translation>{name} — значимость</translation>
    </message>
    <message>
        <source>Turn a table into a formula that you can read.</source>
        <translation>Превратите таблицу в понятную формулу.</translation>
    </message>
    <message>
        <source>Open a table</source>
        <translation>Открыть таблицу</translation>
    </message>
    <message>
        <source>Excel, CSV, SPSS, DBF and more. Or drop a file onto this window.</source>
        <translation>Excel, CSV, SPSS, DBF и другие. Или перетащите файл в это окно.</translation>
    </message>
    <message>
        <source>Paste a table</source>
        <translation>Вставить таблицу</translation>
    </message>
    <message>
        <source>Copy cells in a spreadsheet, with the names of the columns.</source>
        <translation>Скопируйте ячейки электронной таблицы вместе с именами столбцов.</translation>
    </message>
    <message>
        <source>Sample projects</source>
        <translation>Примеры проектов</translation>
    </message>
    <message>
        <source>right</source>
        <translation>правильно</translation>
    </message>
    <message>
        <source>right, but not sure</source>
        <translation>правильно, но неуверенно</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>неправильно</translation>
    </message>
    <message>
        <source>the value is missing</source>
        <translation>значение неизвестно</translation>
    </message>
    <message>
        <source>{name}: {score} by cross-validation.</source>
        <translation>{name}: {score} по кросс-валидации.</translation>
    </message>
    <message>
        <source>The project holds no data for this network. Press “Test on a file”.</source>
        <translation>В проекте нет данных для этой сети. Нажмите «Тестировать на файле».</translation>
    </message>
    <message>
        <source>The table to test on. Fields are matched by name.</source>
        <translation>Таблица для тестирования. Поля сопоставляются по именам.</translation>
    </message>
    <message>
        <source>The output whose statistics and plots are shown.</source>
        <translation>Выход, для которого показаны статистика и графики.</translation>
    </message>
    <message>
        <source>The state whose risk the model gives.</source>
        <translation>Исход, риск которого оценивает модель.</translation>
    </message>
    <message>
        <source>The rows that the statistics and the plots are made from.</source>
        <translation>Строки, по которым рассчитаны показатели и построены графики.</translation>
    </message>
    <message>
        <source>Test on another cohort. The table joins the project, and the test is reported with the model.</source>
        <translation>Проверить модель на другой когорте (внешняя валидация). Таблица войдет в проект, а результаты — в отчет.</translation>
    </message>
    <message>
        <source>External test…</source>
        <translation>Внешняя проверка…</translation>
    </message>
    <message>
        <source>Remove this test</source>
        <translation>Убрать эту проверку</translation>
    </message>
    <message>
        <source>Make this regression the model, in place of the formula that Find formula recommends.</source>
        <translation>Взять эту регрессию в качестве модели вместо формулы, которую рекомендует поиск.</translation>
    </message>
    <message>
        <source>Use the regression as the model</source>
        <translation>Сделать регрессию моделью</translation>
    </message>
    <message>
        <source>Discrimination and calibration</source>
        <translation>Дискриминация и калибровка</translation>
    </message>
    <message>
        <source>Regression</source>
        <translation>Регрессия</translation>
    </message>
    <message>
        <source>Event: {state}</source>
        <translation>Событие: {state}</translation>
    </message>
    <message>
        <source>The model has learned from these rows, so their figures flatter it.</source>
        <translation>Модель обучалась на этих строках, поэтому показатели на них завышены.</translation>
    </message>
    <message>
        <source>The rows that the matrix and the curves are made from.</source>
        <translation>Строки, по которым построены матрица и кривые.</translation>
    </message>
    <message>
        <source>For a table whose columns have other names, or whose values have other codes.</source>
        <translation>Для таблицы, в которой столбцы названы иначе или значения закодированы по-другому.</translation>
    </message>
    <message>
        <source>Match fields…</source>
        <translation>Сопоставить поля…</translation>
    </message>
    <message>
        <source>Keep this table in the project as an external test, which reports then include.</source>
        <translation>Сохранить эту таблицу в проекте как внешнюю выборку: результаты на ней войдут в отчеты.</translation>
    </message>
    <message>
        <source>Add to the report</source>
        <translation>Добавить в отчет</translation>
    </message>
    <message>
        <source>Test on a file…</source>
        <translation>Тестировать на файле…</translation>
    </message>
    <message>
        <source>Save the rows and the statistics for a spreadsheet.</source>
        <translation>Сохранить строки и статистику для электронной таблицы.</translation>
    </message>
    <message>
        <source>Predicted against actual</source>
        <translation>Прогноз и факт</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>Остатки</translation>
    </message>
    <message>
        <source>ROC curves</source>
        <translation>ROC-кривые</translation>
    </message>
    <message>
        <source>False alarms (1 − specificity)</source>
        <translation>1 − специфичность</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>Матрица ошибок</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>Статистика</translation>
    </message>
    <message>
        <source>Rows and statistics</source>
        <translation>Строки и статистика</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>Графики</translation>
    </message>
    <message>
        <source>Cross-validating for an honest score…</source>
        <translation>Идет кросс-валидация для оценки качества…</translation>
    </message>
    <message>
        <source>{name} testing</source>
        <translation>{name} — тестирование</translation>
    </message>
    <message>
        <source>Training cycles</source>
        <translation>Число циклов обучения</translation>
    </message>
    <message>
        <source>The optimizer&apos;s steps so far.</source>
        <translation>Сколько шагов оптимизации уже сделано.</translation>
    </message>
    <message>
        <source>How far the last step moved the weights.</source>
        <translation>Насколько последний шаг изменил веса.</translation>
    </message>
    <message>
        <source>Mean score</source>
        <translation>Средняя оценка</translation>
    </message>
    <message>
        <source>The mean shortfall on the training rows. At 0, every row is solved.</source>
        <translation>Средняя невязка на обучающей выборке. Если она равна 0, решены все примеры.</translation>
    </message>
    <message>
        <source>Solved rows</source>
        <translation>Правильно решенных примеров</translation>
    </message>
    <message>
        <source>Training rows that are right within the tolerance or reliability.</source>
        <translation>Обучающие строки, решенные с требуемой точностью или надежностью.</translation>
    </message>
    <message>
        <source>Inputs removed</source>
        <translation>Удалено входов</translation>
    </message>
    <message>
        <source>Input fields that the network no longer needs.</source>
        <translation>Входные поля, которые сети больше не нужны.</translation>
    </message>
    <message>
        <source>Neurons removed</source>
        <translation>Удалено нейронов</translation>
    </message>
    <message>
        <source>Neurons whose signal nobody uses any more.</source>
        <translation>Нейроны, сигнал которых больше не используется.</translation>
    </message>
    <message>
        <source>Synapses removed</source>
        <translation>Удалено синапсов</translation>
    </message>
    <message>
        <source>Links between neurons, and biases, that have been taken out.</source>
        <translation>Удаленные связи между нейронами и неоднородные входы.</translation>
    </message>
    <message>
        <source>Synapses binarized</source>
        <translation>Бинаризовано синапсов</translation>
    </message>
    <message>
        <source>Weights that are fixed at round values.</source>
        <translation>Веса, приведенные к круглым значениям.</translation>
    </message>
    <message>
        <source>Zero step</source>
        <translation>Нулевой шаг</translation>
    </message>
    <message>
        <source>Infinite step</source>
        <translation>Бесконечный шаг</translation>
    </message>
    <message>
        <source>{count} of {rows}</source>
        <translation>{count} из {rows}</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Готово</translation>
    </message>
    <message>
        <source>On noisy data, Find formula usually does better.</source>
        <translation>На зашумленных данных команда «Найти формулу» обычно справляется лучше.</translation>
    </message>
    <message>
        <source>Cycle</source>
        <translation>Цикл</translation>
    </message>
    <message>
        <source>Solved rows, %</source>
        <translation>Решено примеров, %</translation>
    </message>
    <message>
        <source>Text files</source>
        <translation>Текстовые файлы</translation>
    </message>
    <message>
        <source>Save the verbal description</source>
        <translation>Сохранение вербального описания</translation>
    </message>
    <message>
        <source>The language of the description.</source>
        <translation>Язык описания.</translation>
    </message>
    <message>
        <source>Every step</source>
        <translation>По шагам</translation>
    </message>
    <message>
        <source>Short form</source>
        <translation>Краткая запись</translation>
    </message>
    <message>
        <source>The short form is in your own units, with rounded numbers.</source>
        <translation>Краткая запись дана в исходных единицах, с округленными коэффициентами.</translation>
    </message>
    <message>
        <source>A syndrome is a neuron&apos;s signal. Name it in the words of your subject.</source>
        <translation>Синдром — это сигнал нейрона. Назовите его в терминах своей предметной области.</translation>
    </message>
    <message>
        <source>Name the syndrome…</source>
        <translation>Назвать синдром…</translation>
    </message>
    <message>
        <source>This is long to read. Network → Simplify fully makes it short.</source>
        <translation>Описание длинное. Сократить его поможет ИНС → Полное упрощение сети.</translation>
    </message>
    <message>
        <source>Name a syndrome</source>
        <translation>Имя синдрома</translation>
    </message>
    <message>
        <source>An empty name brings back the usual one.</source>
        <translation>Если оставить имя пустым, вернется обычное.</translation>
    </message>
    <message>
        <source>Confidence</source>
        <translation>Уверенность</translation>
    </message>
    <message>
        <source>Take the inputs from this row of the table.</source>
        <translation>Взять входы из этой строки таблицы.</translation>
    </message>
    <message>
        <source>The output that the plots show.</source>
        <translation>Выход, показанный на графиках.</translation>
    </message>
    <message>
        <source>Take row</source>
        <translation>Взять строку</translation>
    </message>
    <message>
        <source>Trust this answer less: each input is within its range, but no row has such a combination.</source>
        <translation>Этому прогнозу стоит доверять меньше: каждый вход лежит в своем диапазоне, но такого сочетания в данных нет.</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>другое</translation>
    </message>
    <message>
        <source>Not given.</source>
        <translation>Не задано.</translation>
    </message>
    <message>
        <source>Outside the range of the data.</source>
        <translation>Вне диапазона данных.</translation>
    </message>
    <message>
        <source>This is not a number.</source>
        <translation>Это не число.</translation>
    </message>
    <message>
        <source>Type it without the separator of thousands.</source>
        <translation>Введите число без разделителя разрядов.</translation>
    </message>
    <message>
        <source>Correct the marked value.</source>
        <translation>Исправьте отмеченное значение.</translation>
    </message>
    <message>
        <source>A gap was filled in.</source>
        <translation>Пропуск заполнен типичным значением.</translation>
    </message>
    <message>
        <source>Outside the range of the data: {names}.</source>
        <translation>Вне диапазона данных: {names}.</translation>
    </message>
    <message>
        <source>{measure}: from {typical} in the typical case to {value}.</source>
        <translation>{measure}: в типичном случае {typical}, в данном — {value}.</translation>
    </message>
    <message>
        <source>This is the typical case. Change a value to see what it adds.</source>
        <translation>Это типичный случай. Измените значение, чтобы увидеть его вклад.</translation>
    </message>
    <message>
        <source>The shares are estimated.</source>
        <translation>Вклады оценены приближенно.</translation>
    </message>
    <message>
        <source>Typical case</source>
        <translation>Типичный случай</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Очистить</translation>
    </message>
    <message>
        <source>Open this file in a browser: a preview cannot calculate.</source>
        <translation>Откройте файл в браузере: в режиме предпросмотра расчет не работает.</translation>
    </message>
    <message>
        <source>About the model</source>
        <translation>О модели</translation>
    </message>
    <message>
        <source>The median or the commonest state of each input.</source>
        <translation>Медиана или самая частая категория каждого входа.</translation>
    </message>
    <message>
        <source>There is no answer, for want of inputs.</source>
        <translation>Прогноз невозможен: не хватает входных данных.</translation>
    </message>
    <message>
        <source>Trust this answer less: see the marked inputs.</source>
        <translation>Этому прогнозу стоит доверять меньше: см. отмеченные входы.</translation>
    </message>
    <message>
        <source>The work was called off, because its network or table is no longer the same.</source>
        <translation>Работа прервана, потому что ее сеть или таблица изменилась.</translation>
    </message>
    <message>
        <source>Wait for the present work to end, or press Stop.</source>
        <translation>Дождитесь окончания работы или нажмите «Завершить».</translation>
    </message>
    <message>
        <source>There is no network yet. Press Find formula or New network.</source>
        <translation>Сетей пока нет. Нажмите «Найти формулу» или «Новая сеть».</translation>
    </message>
    <message>
        <source>The project does not hold this network&apos;s table.</source>
        <translation>В проекте нет таблицы этой сети.</translation>
    </message>
    <message>
        <source>not trained</source>
        <translation>не обучена</translation>
    </message>
    <message>
        <source>its data is missing</source>
        <translation>нет ее данных</translation>
    </message>
    <message>
        <source>no hold-out</source>
        <translation>нет тестовой выборки</translation>
    </message>
    <message>
        <source>hold-out rows: {count}</source>
        <translation>тестовых строк: {count}</translation>
    </message>
    <message>
        <source>cross-validated rows: {count}</source>
        <translation>кросс-валидация, строк: {count}</translation>
    </message>
    <message>
        <source>Neurons</source>
        <translation>Нейроны</translation>
    </message>
    <message>
        <source>Scored on</source>
        <translation>Как оценено</translation>
    </message>
    <message>
        <source>Published experiments</source>
        <translation>Опубликованные эксперименты</translation>
    </message>
    <message>
        <source>Other learning rules</source>
        <translation>Другие правила обучения</translation>
    </message>
    <message>
        <source>Time series</source>
        <translation>Временные ряды</translation>
    </message>
    <message>
        <source>Penguins</source>
        <translation>Пингвины</translation>
    </message>
    <message>
        <source>Tell three species apart by their measurements. The table has text fields and gaps.</source>
        <translation>Различить три вида пингвинов по их размерам. В таблице есть текстовые поля и пропуски.</translation>
    </message>
    <message>
        <source>Beam deflection</source>
        <translation>Прогиб балки</translation>
    </message>
    <message>
        <source>Predict how far a cantilever bends under a load, and find the two fields that do not matter.</source>
        <translation>Рассчитать прогиб консоли под нагрузкой и найти два поля, которые на него не влияют.</translation>
    </message>
    <message>
        <source>Complications after surgery</source>
        <translation>Осложнения после операции</translation>
    </message>
    <message>
        <source>Made-up patients: find a formula for the risk, judge it as a paper would, and make a points card.</source>
        <translation>Вымышленные пациенты: найдите формулу риска, получите показатели для статьи и составьте балльную шкалу.</translation>
    </message>
    <message>
        <source>Survival after treatment</source>
        <translation>Выживаемость после лечения</translation>
    </message>
    <message>
        <source>Made-up patients, some of whom left the study early: find the risk of death by a chosen time.</source>
        <translation>Вымышленные пациенты, часть которых выбыла из наблюдения: найдите риск смерти к выбранному сроку.</translation>
    </message>
    <message>
        <source>The classic lab</source>
        <translation>Лабораторная работа</translation>
    </message>
    <message>
        <source>A DBF of 50 wheat plots. Train until every row is solved, then simplify down to a formula.</source>
        <translation>Файл DBF: 50 делянок пшеницы. Обучите сеть решать все примеры, затем упростите ее до формулы.</translation>
    </message>
    <message>
        <source>Wine</source>
        <translation>Вино</translation>
    </message>
    <message>
        <source>Recognise three cultivars from 13 chemical measurements, of which a few are enough.</source>
        <translation>Распознать три сорта по 13 химическим показателям, из которых достаточно нескольких.</translation>
    </message>
    <message>
        <source>Iris</source>
        <translation>Ирисы</translation>
    </message>
    <message>
        <source>Fisher&apos;s three species of iris, by the size of their petals and sepals.</source>
        <translation>Три вида ирисов Фишера по размерам лепестков и чашелистиков.</translation>
    </message>
    <message>
        <source>OR</source>
        <translation>Функция ИЛИ</translation>
    </message>
    <message>
        <source>One logistic neuron learns OR.</source>
        <translation>Один логистический нейрон обучается функции ИЛИ.</translation>
    </message>
    <message>
        <source>AND</source>
        <translation>Функция И</translation>
    </message>
    <message>
        <source>One logistic neuron learns AND.</source>
        <translation>Один логистический нейрон обучается функции И.</translation>
    </message>
    <message>
        <source>XOR</source>
        <translation>Исключающее ИЛИ</translation>
    </message>
    <message>
        <source>Two hidden neurons learn XOR. If training sticks, reinitialize.</source>
        <translation>Два скрытых нейрона обучаются функции «исключающее ИЛИ». Если обучение застряло, сбросьте веса.</translation>
    </message>
    <message>
        <source>XOR without a hidden layer</source>
        <translation>Исключающее ИЛИ без скрытого слоя</translation>
    </message>
    <message>
        <source>One neuron cannot learn XOR, however long it trains.</source>
        <translation>Один нейрон не реализует исключающее ИЛИ, сколько его ни обучай.</translation>
    </message>
    <message>
        <source>Adding 2-bit numbers</source>
        <translation>Сложение двухбитных чисел</translation>
    </message>
    <message>
        <source>A 4-5-3 network learns all 16 sums.</source>
        <translation>Сеть 4-5-3 обучается на всех 16 суммах.</translation>
    </message>
    <message>
        <source>Adding 2-bit numbers, without 10 + 01</source>
        <translation>Сложение двухбитных чисел без 10 + 01</translation>
    </message>
    <message>
        <source>One sum is left out of training. Does it still come out right?</source>
        <translation>Одна сумма исключена из обучения. Получится ли она правильной?</translation>
    </message>
    <message>
        <source>Adding real numbers</source>
        <translation>Сложение вещественных чисел</translation>
    </message>
    <message>
        <source>A 2-5-1 tanh network learns a + b from 331 rows.</source>
        <translation>Сеть 2-5-1 с функцией tanh обучается вычислять a + b по 331 примеру.</translation>
    </message>
    <message>
        <source>Postal digits</source>
        <translation>Почтовые цифры</translation>
    </message>
    <message>
        <source>Ten logistic neurons recognise digits of 5 × 7 pixels.</source>
        <translation>Десять логистических нейронов распознают цифры размером 5 × 7 точек.</translation>
    </message>
    <message>
        <source>Sine</source>
        <translation>Синус</translation>
    </message>
    <message>
        <source>A 1-9-1 tanh network learns sin x over one period.</source>
        <translation>Сеть 1-9-1 с функцией tanh аппроксимирует sin x на одном периоде.</translation>
    </message>
    <message>
        <source>The next value of a sine</source>
        <translation>Следующее значение синусоиды</translation>
    </message>
    <message>
        <source>A 9-9-1 tanh network continues a sine from its last 9 values.</source>
        <translation>Сеть 9-9-1 с функцией tanh продолжает синусоиду по 9 последним значениям.</translation>
    </message>
    <message>
        <source>Instars on 4-bit codes</source>
        <translation>Входные звезды на четырехбитных кодах</translation>
    </message>
    <message>
        <source>Four instars share ten codes, from given first weights. One never wins.</source>
        <translation>Четыре звезды с заданными начальными весами делят десять кодов. Одна не побеждает ни разу.</translation>
    </message>
    <message>
        <source>Instars on 4-bit codes, at a higher rate</source>
        <translation>Входные звезды с повышенной скоростью обучения</translation>
    </message>
    <message>
        <source>The same codes, with a rate of 0.82 and 1,002 passes.</source>
        <translation>Те же коды, скорость 0,82 и 1002 прохода.</translation>
    </message>
    <message>
        <source>A perceptron&apos;s boundary</source>
        <translation>Граница персептрона</translation>
    </message>
    <message>
        <source>Watch a straight boundary settle between the rows of AND. Then try XOR.</source>
        <translation>Проследите, как по ходу обучения прямая разделяет два класса функции И. Затем попробуйте исключающее ИЛИ.</translation>
    </message>
    <message>
        <source>Counter-propagation on iris</source>
        <translation>Встречное распространение на ирисах</translation>
    </message>
    <message>
        <source>A Kohonen layer cuts the plane of two measurements into cells.</source>
        <translation>Слой Кохонена делит плоскость двух признаков на ячейки.</translation>
    </message>
    <message>
        <source>Noisy postal digits</source>
        <translation>Зашумленные почтовые цифры</translation>
    </message>
    <message>
        <source>A Hamming network stores ten digits, and is tested on copies with 3 wrong pixels.</source>
        <translation>Сеть Хэмминга хранит десять цифр и тестируется на их копиях с тремя искаженными точками.</translation>
    </message>
    <message>
        <source>FTF on beam deflection</source>
        <translation>ФТФ и прогиб балки</translation>
    </message>
    <message>
        <source>A network that is trained in a fixed number of steps. Plot its functions.</source>
        <translation>Сеть, которая обучается за заранее известное число шагов. Посмотрите графики ее функций.</translation>
    </message>
    <message>
        <source>Forecasting an exchange rate</source>
        <translation>Прогноз валютного курса</translation>
    </message>
    <message>
        <source>A few hours of DEM/USD quotes. Can a network beat “same as the last value”?</source>
        <translation>Котировки DEM/USD за несколько часов. Окажется ли сеть лучше повтора последнего значения?</translation>
    </message>
    <message>
        <source>Turns of an exchange rate</source>
        <translation>Развороты валютного курса</translation>
    </message>
    <message>
        <source>The published design, 16 changes and 9 neurons. These few hours are too little to learn from.</source>
        <translation>Опубликованная схема: 16 изменений курса и 9 нейронов. Данных за несколько часов для обучения слишком мало.</translation>
    </message>
    <message>
        <source>Excel calculator</source>
        <translation>Калькулятор Excel</translation>
    </message>
    <message>
        <source>Word report</source>
        <translation>Отчет в Word</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>Отчет</translation>
    </message>
    <message>
        <source>Report with every row</source>
        <translation>Отчет со всеми строками</translation>
    </message>
    <message>
        <source>Web calculator</source>
        <translation>Веб-калькулятор</translation>
    </message>
    <message>
        <source>Verbal description</source>
        <translation>Вербальное описание</translation>
    </message>
    <message>
        <source>LaTeX document</source>
        <translation>Документ LaTeX</translation>
    </message>
    <message>
        <source>Python module</source>
        <translation>Модуль Python</translation>
    </message>
    <message>
        <source>C source</source>
        <translation>Исходный код на C</translation>
    </message>
    <message>
        <source>ONNX model</source>
        <translation>Модель ONNX</translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation>Запрос SQL</translation>
    </message>
    <message>
        <source>nnet network</source>
        <translation>Сеть nnet</translation>
    </message>
    <message>
        <source>As an equation for Word</source>
        <translation>Как формулу для Word</translation>
    </message>
    <message>
        <source>As the formula of an Excel cell</source>
        <translation>Как формулу ячейки Excel</translation>
    </message>
    <message>
        <source>As LaTeX</source>
        <translation>В формате LaTeX</translation>
    </message>
    <message>
        <source>As text</source>
        <translation>Как текст</translation>
    </message>
    <message>
        <source>The name {path} does not tell the format. Give one of: {formats}.</source>
        <translation>По имени {path} нельзя определить формат. Укажите один из этих: {formats}.</translation>
    </message>
    <message>
        <source>There is no format “{name}”. The formats are: {formats}.</source>
        <translation>Формата «{name}» нет. Есть такие: {formats}.</translation>
    </message>
    <message>
        <source>Makes the project&apos;s networks again. Run it with the name of the project file to write.</source>
        <translation>Воссоздает сети проекта. При запуске укажите имя файла, в который записать проект.</translation>
    </message>
    <message>
        <source>This needs a network that is trained by its gradient.</source>
        <translation>Нужна сеть, которая обучается градиентным методом.</translation>
    </message>
    <message>
        <source>This needs a layered network.</source>
        <translation>Нужна слоистая сеть.</translation>
    </message>
    <message>
        <source>The network has no hidden layer.</source>
        <translation>В сети нет скрытого слоя.</translation>
    </message>
    <message>
        <source>This needs a network with an output field.</source>
        <translation>Нужна сеть с выходным полем.</translation>
    </message>
    <message>
        <source>This needs an output with a follow-up time.</source>
        <translation>Для этого нужен выход со временем наблюдения.</translation>
    </message>
    <message>
        <source>This network did not come from Find formula.</source>
        <translation>Эта сеть получена не командой «Найти формулу».</translation>
    </message>
    <message>
        <source>Dates are no inputs. To foretell a field from its own past, use “Forecast a series”.</source>
        <translation>Даты не могут быть входами. Чтобы предсказать поле по его прошлым значениям, выберите «Прогноз ряда».</translation>
    </message>
    <message>
        <source>Cross-validation repeats the training, which did not give these weights. Train the network first.</source>
        <translation>Кросс-валидация повторяет обучение, а текущие веса получены иначе. Сначала обучите сеть.</translation>
    </message>
    <message>
        <source>Choose another formula</source>
        <translation>Выбор другой формулы</translation>
    </message>
    <message>
        <source>Cross-validate</source>
        <translation>Кросс-валидация</translation>
    </message>
    <message>
        <source>Reinitialize</source>
        <translation>Сброс весов</translation>
    </message>
    <message>
        <source>Start afresh</source>
        <translation>Возврат к началу</translation>
    </message>
    <message>
        <source>Shake</source>
        <translation>Встряска весов</translation>
    </message>
    <message>
        <source>Change a weight</source>
        <translation>Изменение веса</translation>
    </message>
    <message>
        <source>Change parameters</source>
        <translation>Изменение параметров</translation>
    </message>
    <message>
        <source>Change the event or the cut-off</source>
        <translation>Изменение события или порога</translation>
    </message>
    <message>
        <source>Change the time of the risk</source>
        <translation>Изменение срока прогноза риска</translation>
    </message>
    <message>
        <source>Change the external tests</source>
        <translation>Изменение внешних проверок</translation>
    </message>
    <message>
        <source>There is no operation “{name}”. The operations are: {operations}.</source>
        <translation>Операции «{name}» нет. Есть такие: {operations}.</translation>
    </message>
    <message>
        <source>Wrong arguments for “{name}”: {problem}.</source>
        <translation>Неверные аргументы операции «{name}»: {problem}.</translation>
    </message>
    <message>
        <source>Give the project a file name.</source>
        <translation>Укажите имя файла проекта.</translation>
    </message>
    <message>
        <source>Give the copy without data a name of its own, or the project would lose its data.</source>
        <translation>Дайте копии без данных другое имя, иначе проект лишится своих данных.</translation>
    </message>
    <message>
        <source>Another program had changed {path}. The project now holds the work of both.</source>
        <translation>Файл {path} был изменен другой программой. В проекте сохранены и те изменения, и ваши.</translation>
    </message>
    <message>
        <source>Another program has changed {path}, so that file is left as it is. This work is in {copy}.</source>
        <translation>Файл {path} изменен другой программой, поэтому он оставлен как есть. Ваша работа сохранена в {copy}.</translation>
    </message>
    <message>
        <source>The project has no table “{name}”.</source>
        <translation>В проекте нет таблицы «{name}».</translation>
    </message>
    <message>
        <source>The project has no network.</source>
        <translation>В проекте нет сетей.</translation>
    </message>
    <message>
        <source>The project has no network “{name}”. It has: {names}.</source>
        <translation>В проекте нет сети «{name}». Есть такие: {names}.</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Таблица</translation>
    </message>
    <message>
        <source>Add a table</source>
        <translation>Добавление таблицы</translation>
    </message>
    <message>
        <source>Windows of {name}</source>
        <translation>Окна ряда {name}</translation>
    </message>
    <message>
        <source>Table “{name}” did not come from a file.</source>
        <translation>Таблица «{name}» получена не из файла.</translation>
    </message>
    <message>
        <source>Reload a table</source>
        <translation>Обновление таблицы</translation>
    </message>
    <message>
        <source>There is no edit “{name}”.</source>
        <translation>Правки «{name}» не существует.</translation>
    </message>
    <message>
        <source>Edit a table</source>
        <translation>Правка таблицы</translation>
    </message>
    <message>
        <source>Delete a table</source>
        <translation>Удаление таблицы</translation>
    </message>
    <message>
        <source>The table has no new rows with known outputs, so it is no external test.</source>
        <translation>В таблице нет новых строк с известными выходами, поэтому для внешней проверки она не годится.</translation>
    </message>
    <message>
        <source>{name} (copy)</source>
        <translation>{name} (копия)</translation>
    </message>
    <message>
        <source>Copy a network</source>
        <translation>Копирование сети</translation>
    </message>
    <message>
        <source>Delete a network</source>
        <translation>Удаление сети</translation>
    </message>
    <message>
        <source>{path} has changed since this history was made. To run on the new data, delete “expect=…”.</source>
        <translation>Файл {path} изменился после записи этой истории. Чтобы выполнить ее на новых данных, удалите «expect=…».</translation>
    </message>
    <message>
        <source>Cannot write to the folder {path}.</source>
        <translation>Не удалось записать в папку {path}.</translation>
    </message>
    <message>
        <source>Candidate inputs: {count}; the model uses {used}.</source>
        <translation>Рассмотрено входных признаков: {count}; в модель вошло: {used}.</translation>
    </message>
    <message>
        <source>It does not need: {names}.</source>
        <translation>Не вошли: {names}.</translation>
    </message>
    <message>
        <source>The fields of the model.</source>
        <translation>Описательная статистика признаков модели.</translation>
    </message>
    <message>
        <source>The same fields in the external table “{name}”.</source>
        <translation>Те же признаки во внешней выборке «{name}».</translation>
    </message>
    <message>
        <source>Left out by the filter {condition}: {count}.</source>
        <translation>Исключено по условию отбора {condition}: {count}.</translation>
    </message>
    <message>
        <source>Left out for want of an output: {count}.</source>
        <translation>Исключено из-за неизвестного значения выхода: {count}.</translation>
    </message>
    <message>
        <source>Left out for a weight of 0: {count}.</source>
        <translation>Исключено из-за нулевого веса: {count}.</translation>
    </message>
    <message>
        <source>Left out for gaps in the inputs: {count}.</source>
        <translation>Исключено из-за пропусков во входных признаках: {count}.</translation>
    </message>
    <message>
        <source>{rows}: {count}.</source>
        <translation>Выборка «{rows}»: {count}.</translation>
    </message>
    <message>
        <source>Subjects: {count}.</source>
        <translation>Объектов наблюдения: {count}.</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>Все строки</translation>
    </message>
    <message>
        <source>Mean ± SD</source>
        <translation>Среднее ± СКО</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>Диапазон</translation>
    </message>
    <message>
        <source>Numbers: median (quartiles).</source>
        <translation>Количественные признаки: медиана (квартили).</translation>
    </message>
    <message>
        <source>States: rows (% of those where it is known).</source>
        <translation>Качественные признаки: число строк (% от строк без пропуска).</translation>
    </message>
    <message>
        <source>Inputs shown: {count} of {total}.</source>
        <translation>Показано входов: {count} из {total}.</translation>
    </message>
    <message>
        <source>Table “{name}”. Rows: {count}.</source>
        <translation>Таблица «{name}». Строк: {count}.</translation>
    </message>
    <message>
        <source>no</source>
        <translation>нет</translation>
    </message>
    <message>
        <source>Tolerance of {name}</source>
        <translation>Точность для {name}</translation>
    </message>
    <message>
        <source>Reliability of {name}</source>
        <translation>Надежность для {name}</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>Методы</translation>
    </message>
    <message>
        <source>The model and its settings.</source>
        <translation>Модель и ее параметры.</translation>
    </message>
    <message>
        <source>The model was made with NeuroPro {version}, with the random seed {seed}.</source>
        <translation>Модель построена в программе NeuroPro {version} (начальное значение генератора случайных чисел {seed}).</translation>
    </message>
    <message>
        <source>Computed from other columns: {formulas}.</source>
        <translation>Вычисляемые признаки: {formulas}.</translation>
    </message>
    <message>
        <source>Replaced in “{name}”: {pairs}.</source>
        <translation>В поле «{name}» выполнены замены: {pairs}.</translation>
    </message>
    <message>
        <source>Numbers that look like typos or codes for “unknown” were counted as gaps: {cells}.</source>
        <translation>Значения, похожие на опечатки или коды «нет данных», считались пропусками: {cells}.</translation>
    </message>
    <message>
        <source>Rows were weighted by “{name}”.</source>
        <translation>Веса наблюдений взяты из поля «{name}».</translation>
    </message>
    <message>
        <source>The inputs have no gaps.</source>
        <translation>Пропусков во входных признаках нет.</translation>
    </message>
    <message>
        <source>That a value is unknown is itself an input for: {names}.</source>
        <translation>В модель включены индикаторы пропуска для признаков: {names}.</translation>
    </message>
    <message>
        <source>A simplification was kept if, after retraining, the validation rows were fitted about as well.</source>
        <translation>Шаг упрощения принимался, если после дообучения качество на проверочной выборке почти не снижалось.</translation>
    </message>
    <message>
        <source>A simplification was kept if, after retraining, as many rows were solved as before.</source>
        <translation>Шаг упрощения принимался, если после дообучения число правильно решенных примеров не уменьшалось.</translation>
    </message>
    <message>
        <source>The answer cannot fall as these rise: {names}.</source>
        <translation>Задано условие неубывания ответа по признакам: {names}.</translation>
    </message>
    <message>
        <source>The answer cannot rise as these rise: {names}.</source>
        <translation>Задано условие невозрастания ответа по признакам: {names}.</translation>
    </message>
    <message>
        <source>Rare classes were balanced.</source>
        <translation>Применялась балансировка редких классов.</translation>
    </message>
    <message>
        <source>Candidate formulas of several sizes were compared by cross-validation on the training rows: {forms}.</source>
        <translation>Модели разной сложности сравнивались с помощью кросс-валидации на обучающей выборке. Рассмотренные виды моделей: {forms}.</translation>
    </message>
    <message>
        <source>The search used a random sample of {count} rows.</source>
        <translation>Поиск велся по случайной подвыборке; число строк в ней: {count}.</translation>
    </message>
    <message>
        <source>The model is the equation that the user gave.</source>
        <translation>Вид уравнения задан исследователем.</translation>
    </message>
    <message>
        <source>The model is the one that the search recommended, as the best balance of accuracy and size.</source>
        <translation>Принята модель, рекомендованная программой по соотношению точности и сложности.</translation>
    </message>
    <message>
        <source>The user chose the model among them after seeing their scores, which may flatter its own a little.</source>
        <translation>Модель выбрана исследователем с учетом полученных оценок качества, поэтому оценка ее качества может быть несколько завышена.</translation>
    </message>
    <message>
        <source>Its form: {form}. Fitted numbers: {count}.</source>
        <translation>Вид модели: {form}. Число оцененных параметров: {count}.</translation>
    </message>
    <message>
        <source>It was then worked on further, as told below.</source>
        <translation>Затем модель была доработана, как описано ниже.</translation>
    </message>
    <message>
        <source>The hold-out rows played no part in scaling, training, stopping or simplifying.</source>
        <translation>Тестовая выборка не участвовала ни в нормировке, ни в обучении, ни в его остановке, ни в упрощении.</translation>
    </message>
    <message>
        <source>No rows were held out. For the score, the whole procedure, with the filling of gaps and the choice of inputs and size, was repeated in each of {count} folds, and the answers for the rows left out were pooled.</source>
        <translation>Тестовая выборка не выделялась. Качество оценивалось {count}-блочной кросс-валидацией: вся процедура, включая заполнение пропусков, отбор признаков и выбор сложности, повторялась в каждом блоке, а прогнозы для исключенных строк объединялись.</translation>
    </message>
    <message>
        <source>No rows were set aside for a test, so the scores may be better than those on new rows.</source>
        <translation>Тестовая выборка не выделялась, поэтому на новых данных качество может оказаться ниже.</translation>
    </message>
    <message>
        <source>A linear model was fitted and scored on the same rows, for comparison.</source>
        <translation>Для сравнения на тех же данных построена и оценена линейная модель.</translation>
    </message>
    <message>
        <source>The prediction interval holds about 95% of the model&apos;s errors on rows that it had not seen.</source>
        <translation>Интервал прогноза построен так, чтобы охватывать около 95% ошибок модели на строках, не участвовавших в обучении.</translation>
    </message>
    <message>
        <source>Intervals are at 95%, and allow for rows that depend on each other.</source>
        <translation>Приведены 95%-е доверительные интервалы с учетом зависимости между наблюдениями.</translation>
    </message>
    <message>
        <source>Intervals are at 95%.</source>
        <translation>Приведены 95%-е доверительные интервалы.</translation>
    </message>
    <message>
        <source>Validation rows decided when to stop.</source>
        <translation>Момент остановки определен по проверочной выборке.</translation>
    </message>
    <message>
        <source>A gap in an input takes the median or the commonest state of the training rows.</source>
        <translation>Пропуски во входных признаках заменялись медианой или самой частой категорией обучающей выборки.</translation>
    </message>
    <message>
        <source>Rows with a gap in an input are skipped.</source>
        <translation>Строки с пропусками во входных признаках исключались.</translation>
    </message>
    <message>
        <source>The score of the best formula of each size. It helped to choose, so it is not the one to report.</source>
        <translation>Качество лучшей формулы каждого размера. Эти оценки использовались при выборе модели, поэтому итоговыми служить не могут.</translation>
    </message>
    <message>
        <source>ROC curves of {name}, with the area under each. Rows: {rows}.</source>
        <translation>ROC-кривые для {name} и площади под ними. Выборка: {rows}.</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>Качество модели</translation>
    </message>
    <message>
        <source>External test: {name}</source>
        <translation>Внешняя проверка (валидация): {name}</translation>
    </message>
    <message>
        <source>The scores for {name}.</source>
        <translation>Показатели качества для {name}.</translation>
    </message>
    <message>
        <source>The model</source>
        <translation>Модель</translation>
    </message>
    <message>
        <source>The points card. Add up the points of the conditions that hold.</source>
        <translation>Балльная шкала. Сложите баллы выполненных условий.</translation>
    </message>
    <message>
        <source>The answer for each total.</source>
        <translation>Прогноз для каждой суммы баллов.</translation>
    </message>
    <message>
        <source>The fitted constants.</source>
        <translation>Оценки коэффициентов.</translation>
    </message>
    <message>
        <source>The model in full</source>
        <translation>Полная запись модели</translation>
    </message>
    <message>
        <source>Signals run from left to right. Removed parts are left out.</source>
        <translation>Сигналы идут слева направо. Удаленные элементы не показаны.</translation>
    </message>
    <message>
        <source>With {count} weights it is too long to print; save it as text.</source>
        <translation>Формула слишком длинна для печати (весов: {count}); сохраните ее как текст.</translation>
    </message>
    <message>
        <source>A report lists at most {most} rows. Save the test results instead.</source>
        <translation>Строк в отчете может быть не больше {most}. Вместо этого сохраните результаты тестирования.</translation>
    </message>
    <message>
        <source>A neural network for {names}</source>
        <translation>Нейронная сеть для {names}</translation>
    </message>
    <message>
        <source>A formula for {names}</source>
        <translation>Формула для {names}</translation>
    </message>
    <message>
        <source>The project holds no data for this network, so there are no scores.</source>
        <translation>В проекте нет данных для этой сети, поэтому качество не оценено.</translation>
    </message>
    <message>
        <source>Each row&apos;s value and prediction.</source>
        <translation>Фактическое значение и прогноз для каждой строки.</translation>
    </message>
    <message>
        <source>{path} is not a NeuroPro project.</source>
        <translation>{path} — не проект NeuroPro.</translation>
    </message>
    <message>
        <source>{path} is damaged or cut short ({cause}).</source>
        <translation>Файл {path} поврежден или обрезан ({cause}).</translation>
    </message>
    <message>
        <source>{path} was saved by a newer NeuroPro. Update the program to open it.</source>
        <translation>Файл {path} сохранен более новой версией NeuroPro. Чтобы открыть его, обновите программу.</translation>
    </message>
    <message>
        <source>The project does not hold the table of network “{name}”.</source>
        <translation>В проекте нет таблицы сети «{name}».</translation>
    </message>
    <message>
        <source>The network was made for rows where {where}, which this table cannot tell.</source>
        <translation>Сеть построена для строк, где {where}; в этой таблице проверить условие нельзя.</translation>
    </message>
    <message>
        <source>Rows that do not meet {where}, as all that trained the network did: {count}.</source>
        <translation>Строк, не отвечающих условию {where}, по которому отбиралась обучающая выборка: {count}.</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>Событие</translation>
    </message>
    <message>
        <source>Fitted numbers</source>
        <translation>Коэффициентов</translation>
    </message>
    <message>
        <source>inputs: {inputs}; neurons: {layers}; weights: {weights}</source>
        <translation>входов: {inputs}; нейронов: {layers}; весов: {weights}</translation>
    </message>
    <message>
        <source>Inputs in use</source>
        <translation>Используемые входы</translation>
    </message>
    <message>
        <source>Rows in training</source>
        <translation>Обучающих строк</translation>
    </message>
    <message>
        <source>First structure</source>
        <translation>Начальная структура</translation>
    </message>
    <message>
        <source>Present structure</source>
        <translation>Текущая структура</translation>
    </message>
    <message>
        <source>Most of its rows are far shorter than the row of names.</source>
        <translation>Большинство строк намного короче строки с именами.</translation>
    </message>
    <message>
        <source>“{text}” in row {row} of {name} is not a number. Correct it, or keep the column as text.</source>
        <translation>«{text}» в строке {row} столбца {name} — не число. Исправьте значение или оставьте столбец текстовым.</translation>
    </message>
    <message>
        <source>“{text}” in row {row} of {name} is not a clear date. Write it as 2024-01-31 or 31.01.2024.</source>
        <translation>«{text}» в строке {row} столбца {name} не читается как дата однозначно. Запишите ее как 2024-01-31 или 31.01.2024.</translation>
    </message>
    <message>
        <source>It is packed in a way that cannot be read. Unpack it first.</source>
        <translation>Этот способ сжатия не поддерживается. Сначала распакуйте файл.</translation>
    </message>
    <message>
        <source>It is protected by a password.</source>
        <translation>Файл защищен паролем.</translation>
    </message>
    <message>
        <source>It holds no file named {name}. Its tables are: {names}.</source>
        <translation>В архиве нет файла {name}. Таблицы в нем: {names}.</translation>
    </message>
    <message>
        <source>It is an archive with no table in it.</source>
        <translation>В этом архиве нет таблицы.</translation>
    </message>
    <message>
        <source>It is cut short or damaged. Rows in its header: {claimed}; in the file: {held}.</source>
        <translation>Файл обрезан или поврежден. Строк по заголовку: {claimed}; в файле: {held}.</translation>
    </message>
    <message>
        <source>The file goes on after the last row that its header counts. Rows left out: {count}.</source>
        <translation>В файле больше строк, чем указано в его заголовке. Не прочитано строк: {count}.</translation>
    </message>
    <message>
        <source>In {name}, “{text}” cannot be read, and is a gap. Such cells: {count}.</source>
        <translation>В столбце {name} значение «{text}» не читается и считается пропуском. Таких ячеек: {count}.</translation>
    </message>
    <message>
        <source>It is damaged, or has a field of the unknown type {type}.</source>
        <translation>Файл поврежден или содержит поле неизвестного типа {type}.</translation>
    </message>
    <message>
        <source>Long names are shortened: {names}.</source>
        <translation>Длинные имена сокращаются: {names}.</translation>
    </message>
    <message>
        <source>Text longer than {limit} characters is cut in: {names}.</source>
        <translation>Текст обрезается до предельной длины ({limit}) в столбцах: {names}.</translation>
    </message>
    <message>
        <source>A DBF file holds at most {limit} columns. Save the table as CSV.</source>
        <translation>Столбцов в файле DBF может быть не больше {limit}. Сохраните таблицу как CSV.</translation>
    </message>
    <message>
        <source>Its text is not in the encoding {name}. Choose another.</source>
        <translation>Текст не в кодировке {name}. Выберите другую.</translation>
    </message>
    <message>
        <source>It is not a table in any format that can be read.</source>
        <translation>Это не таблица, или ее формат не поддерживается.</translation>
    </message>
    <message>
        <source>Line {line} is too long for a table.</source>
        <translation>Строка {line} слишком длинна для таблицы.</translation>
    </message>
    <message>
        <source>A quotation mark in line {line} is not closed, or a cell there is too long.</source>
        <translation>В строке {line} не закрыта кавычка или слишком длинная ячейка.</translation>
    </message>
    <message>
        <source>Lines of comment that are left out: {count}, starting with “{text}”.</source>
        <translation>Исключено строк с комментариями: {count}, начиная с «{text}».</translation>
    </message>
    <message>
        <source>Its rows cannot be split into columns.</source>
        <translation>Строки не удается разбить на столбцы.</translation>
    </message>
    <message>
        <source>Line {line} has another number of cells than the table: {count} instead of {width}. Correct it, or choose another separator or row of names.</source>
        <translation>В строке {line} другое число ячеек, чем в таблице: {count} вместо {width}. Исправьте ее или выберите другой разделитель либо строку с именами.</translation>
    </message>
    <message>
        <source>Lines with too few cells: {count}, starting with line {line}. Their last cells are read as gaps.</source>
        <translation>Строк, где не хватает ячеек: {count}, начиная со строки {line}. Их последние ячейки считаются пропусками.</translation>
    </message>
    <message>
        <source>No cell of {name} holds “{text}”.</source>
        <translation>В столбце {name} нет ячеек со значением «{text}».</translation>
    </message>
    <message>
        <source>The filter uses {name}. Change the filter first.</source>
        <translation>Поле {name} используется в фильтре. Сначала измените фильтр.</translation>
    </message>
    <message>
        <source>{reader} is computed from {name}. Change its formula, or keep only its values, first.</source>
        <translation>Поле {reader} вычисляется через {name}. Сначала измените его формулу или оставьте только значения.</translation>
    </message>
    <message>
        <source>{name} is computed. Change its formula, or keep only its values to edit them.</source>
        <translation>Поле {name} вычисляемое. Измените его формулу или оставьте только значения, чтобы править их.</translation>
    </message>
    <message>
        <source>A column needs a name.</source>
        <translation>Столбцу нужно имя.</translation>
    </message>
    <message>
        <source>There is already a column named {name}.</source>
        <translation>Столбец с именем {name} уже есть.</translation>
    </message>
    <message>
        <source>It has more than {limit} columns.</source>
        <translation>Число столбцов больше {limit}.</translation>
    </message>
    <message>
        <source>It claims {rows} rows of {columns} columns, which is too many for a file of its size.</source>
        <translation>В файле заявлено строк: {rows}, столбцов: {columns}. Для файла такого размера это слишком много.</translation>
    </message>
    <message>
        <source>Its attribute {name} holds whole tables, which are not read.</source>
        <translation>Атрибут {name} содержит вложенные таблицы, которые не читаются.</translation>
    </message>
    <message>
        <source>Line {line} is no declaration of an ARFF file.</source>
        <translation>Строка {line} не является объявлением формата ARFF.</translation>
    </message>
    <message>
        <source>There is no table in it.</source>
        <translation>Таблица не найдена.</translation>
    </message>
    <message>
        <source>Line {line} is not a row of the declared attributes.</source>
        <translation>Строка {line} не соответствует объявленным атрибутам.</translation>
    </message>
    <message>
        <source>In line {line}, {name} is declared as a number, and is not one.</source>
        <translation>В строке {line} значение числового атрибута {name} не является числом.</translation>
    </message>
    <message>
        <source>Rows of totals or remarks that are left out: {count}, starting with “{text}”.</source>
        <translation>Исключено строк с итогами или примечаниями: {count}, начиная с «{text}».</translation>
    </message>
    <message>
        <source>In {name}, only the first row of each group has a label. It is repeated down the group.</source>
        <translation>В столбце {name} подписана только первая строка каждой группы. Подпись повторена для всей группы.</translation>
    </message>
    <message>
        <source>Row {row} is empty, so it cannot hold the names.</source>
        <translation>Строка {row} пуста, в ней не может быть имен.</translation>
    </message>
    <message>
        <source>No row of names was found, so the columns are named x1, x2 and so on.</source>
        <translation>Строка с именами не найдена, поэтому столбцы названы x1, x2 и так далее.</translation>
    </message>
    <message>
        <source>Row {row} is read as names, although it holds numbers.</source>
        <translation>Строка {row} прочитана как имена, хотя в ней числа.</translation>
    </message>
    <message>
        <source>Rows above the data that are left out: {count}, starting with “{text}”.</source>
        <translation>Исключено строк над данными: {count}, начиная с «{text}».</translation>
    </message>
    <message>
        <source>A type is given for {name}, but there is no such column.</source>
        <translation>Задан тип для столбца {name}, но такого столбца нет.</translation>
    </message>
    <message>
        <source>In {name}, “{text}” may be a fraction or a number of thousands. Choose the decimal mark.</source>
        <translation>В столбце {name} «{text}» может быть и дробью, и числом с разделителем разрядов. Выберите десятичный разделитель.</translation>
    </message>
    <message>
        <source>In {name}, “{text}” is read as a number of thousands. If it is a fraction, choose the decimal mark.</source>
        <translation>В столбце {name} «{text}» прочитано как число с разделителем разрядов. Если это дробь, выберите десятичный разделитель.</translation>
    </message>
    <message>
        <source>{name} is read as numbers without “{unit}”.</source>
        <translation>Столбец {name} прочитан как числа без «{unit}».</translation>
    </message>
    <message>
        <source>The percentages in {name} are read as fractions: 5% is 0.05.</source>
        <translation>Проценты в столбце {name} прочитаны как доли: 5% — это 0,05.</translation>
    </message>
    <message>
        <source>The times in {name} are read in hours: “{text}” is {hours}.</source>
        <translation>Время в столбце {name} переведено в часы: «{text}» — это {hours}.</translation>
    </message>
    <message>
        <source>h</source>
        <translation>ч</translation>
    </message>
    <message>
        <source>In {name}, “{text}” may have the day or the month first. Choose which, to read it as a date.</source>
        <translation>В столбце {name} «{text}» может начинаться и с дня, и с месяца. Выберите порядок, чтобы прочитать это как дату.</translation>
    </message>
    <message>
        <source>{name} is read as text, because “{text}” in row {row} is not a date.</source>
        <translation>Столбец {name} прочитан как текст, потому что «{text}» в строке {row} — не дата.</translation>
    </message>
    <message>
        <source>{name} is read as text, because “{text}” in row {row} is not a number. Such cells: {count}.</source>
        <translation>Столбец {name} прочитан как текст, потому что «{text}» в строке {row} — не число. Таких ячеек: {count}.</translation>
    </message>
    <message>
        <source>{name} is read as text, to keep codes such as {text} as they are.</source>
        <translation>Столбец {name} прочитан как текст, чтобы коды вроде {text} не изменились.</translation>
    </message>
    <message>
        <source>{name} is read as classes, because “{text}” in row {row} is not a number.</source>
        <translation>Столбец {name} прочитан как категории, потому что «{text}» в строке {row} — не число.</translation>
    </message>
    <message>
        <source>In {name}, “{text}” in row {row} is read as a gap. Such cells: {count}.</source>
        <translation>В столбце {name} «{text}» в строке {row} считается пропуском. Таких ячеек: {count}.</translation>
    </message>
    <message>
        <source>{name} cannot be computed. {cause}</source>
        <translation>Не удается вычислить поле {name}. {cause}</translation>
    </message>
    <message>
        <source>The filter cannot be applied. {cause}</source>
        <translation>Не удается применить фильтр. {cause}</translation>
    </message>
    <message>
        <source>The reading option {name} cannot be {value}.</source>
        <translation>Параметр чтения {name} не может быть равен {value}.</translation>
    </message>
    <message>
        <source>The file&apos;s column {name} is replaced by the computed one.</source>
        <translation>Столбец {name} из файла заменен вычисленным.</translation>
    </message>
    <message>
        <source>{name} cannot be computed in some rows, which have gaps: {count}.</source>
        <translation>Поле {name} вычислено не во всех строках; пропусков: {count}.</translation>
    </message>
    <message>
        <source>A label or a unit is given for {name}, but there is no such column.</source>
        <translation>Для поля {name} задана метка или единица измерения, но такого столбца нет.</translation>
    </message>
    <message>
        <source>Rows that do not meet {where} are left out: {count}.</source>
        <translation>Исключено строк, не отвечающих условию {where}: {count}.</translation>
    </message>
    <message>
        <source>It is not a Paradox table, or it is damaged.</source>
        <translation>Это не таблица Paradox, или она повреждена.</translation>
    </message>
    <message>
        <source>Text tables</source>
        <translation>Текстовые таблицы</translation>
    </message>
    <message>
        <source>Workbooks</source>
        <translation>Электронные таблицы</translation>
    </message>
    <message>
        <source>SPSS, Stata and SAS files</source>
        <translation>Файлы SPSS, Stata и SAS</translation>
    </message>
    <message>
        <source>Parquet files</source>
        <translation>Файлы Parquet</translation>
    </message>
    <message>
        <source>Weka&apos;s ARFF files</source>
        <translation>Файлы ARFF (Weka)</translation>
    </message>
    <message>
        <source>Web pages and XML workbooks</source>
        <translation>Веб-страницы и книги XML</translation>
    </message>
    <message>
        <source>Archives</source>
        <translation>Архивы</translation>
    </message>
    <message>
        <source>dBase and FoxPro tables</source>
        <translation>Таблицы dBase и FoxPro</translation>
    </message>
    <message>
        <source>Paradox tables</source>
        <translation>Таблицы Paradox</translation>
    </message>
    <message>
        <source>It is a project, and a table is needed.</source>
        <translation>Это проект, а нужна таблица.</translation>
    </message>
    <message>
        <source>Its format is {name}, which is not read. Unpack it first.</source>
        <translation>Формат {name} не поддерживается. Сначала распакуйте файл.</translation>
    </message>
    <message>
        <source>Its format is {name}, which is not read. Save the table as CSV or XLSX in the program that made it.</source>
        <translation>Формат {name} не поддерживается. Сохраните таблицу как CSV или XLSX в программе, где она создана.</translation>
    </message>
    <message>
        <source>Cannot read the pasted text. {cause}</source>
        <translation>Не удалось прочитать вставленный текст. {cause}</translation>
    </message>
    <message>
        <source>Cannot read {path}. {cause}</source>
        <translation>Не удалось прочитать {path}. {cause}</translation>
    </message>
    <message>
        <source>A replacement is given for {name}, but there is no such column.</source>
        <translation>Задана замена для {name}, но такого столбца нет.</translation>
    </message>
    <message>
        <source>The table seems to lie on its side, with a field in each row. If so, transpose it (--transpose).</source>
        <translation>Похоже, поля этой таблицы записаны по строкам. Если так, транспонируйте ее (--transpose).</translation>
    </message>
    <message>
        <source>The file {name} was read. The other tables in the archive are: {others}.</source>
        <translation>Прочитан файл {name}. Другие таблицы в архиве: {others}.</translation>
    </message>
    <message>
        <source>In {name}, “{text}” is read as “{new}”. Such cells: {count}.</source>
        <translation>В столбце {name} значение «{text}» прочитано как «{new}». Таких ячеек: {count}.</translation>
    </message>
    <message>
        <source>It is a folder, or not an ordinary file.</source>
        <translation>Это папка или не обычный файл.</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>Файл пуст.</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>Такого файла нет.</translation>
    </message>
    <message>
        <source>There is not enough memory for it.</source>
        <translation>Не хватает памяти.</translation>
    </message>
    <message>
        <source>It is damaged: its header does not describe its contents.</source>
        <translation>Файл поврежден: заголовок не соответствует содержимому.</translation>
    </message>
    <message>
        <source>Some letters are not in the encoding {name}, and are shown as �. Try another encoding.</source>
        <translation>Некоторых букв нет в кодировке {name}, они показаны как �. Попробуйте другую кодировку.</translation>
    </message>
    <message>
        <source>Pictures and other binary data are not read, so these columns are empty: {names}.</source>
        <translation>Рисунки и другие двоичные данные не читаются, поэтому эти столбцы пусты: {names}.</translation>
    </message>
    <message>
        <source>The memo file is missing or damaged. Memos that are read as gaps: {count}.</source>
        <translation>Файл memo-полей отсутствует или поврежден. Значений, прочитанных как пропуски: {count}.</translation>
    </message>
    <message>
        <source>Excel workbooks</source>
        <translation>Книги Excel</translation>
    </message>
    <message>
        <source>dBase tables</source>
        <translation>Таблицы dBase</translation>
    </message>
    <message>
        <source>The file&apos;s titles, units, totals and other rows that are not part of the table are lost.</source>
        <translation>Пропадут заголовки, единицы измерения, итоги и другие строки файла, не входящие в таблицу.</translation>
    </message>
    <message>
        <source>Some cells lose their own wording, as they were read as gaps or as bare numbers.</source>
        <translation>Пропадет исходная запись ячеек, прочитанных как пропуски или как числа без единиц.</translation>
    </message>
    <message>
        <source>The hidden rows that were left out are lost.</source>
        <translation>Исключенные скрытые строки будут потеряны.</translation>
    </message>
    <message>
        <source>The file&apos;s rows become columns.</source>
        <translation>Строки файла станут столбцами.</translation>
    </message>
    <message>
        <source>The workbook&apos;s other sheets are lost.</source>
        <translation>Пропадут остальные листы книги.</translation>
    </message>
    <message>
        <source>The workbook&apos;s formulas, formatting and charts are lost.</source>
        <translation>Пропадут формулы, оформление и диаграммы книги.</translation>
    </message>
    <message>
        <source>Memo fields become ordinary text fields.</source>
        <translation>Memo-поля станут обычными текстовыми.</translation>
    </message>
    <message>
        <source>Pictures and other binary fields are lost.</source>
        <translation>Пропадут рисунки и другие двоичные поля.</translation>
    </message>
    <message>
        <source>Rows that are marked as deleted can no longer be recalled.</source>
        <translation>Строки, помеченные как удаленные, нельзя будет восстановить.</translation>
    </message>
    <message>
        <source>The rows that the filter sets aside are lost: {count}.</source>
        <translation>Будут потеряны строки, исключенные фильтром: {count}.</translation>
    </message>
    <message>
        <source>Infinite values are not kept as numbers in: {names}.</source>
        <translation>Бесконечные значения не сохранятся как числа в столбцах: {names}.</translation>
    </message>
    <message>
        <source>Cannot write {path}: the name of a table must end in one of {suffixes}.</source>
        <translation>Не удалось записать {path}: у файла таблицы должно быть одно из расширений {suffixes}.</translation>
    </message>
    <message>
        <source>The table has no columns to save.</source>
        <translation>В таблице нет столбцов, сохранять нечего.</translation>
    </message>
    <message>
        <source>It is a web page or an XML document with no table in it.</source>
        <translation>Это веб-страница или документ XML без таблицы.</translation>
    </message>
    <message>
        <source>Its markup is damaged.</source>
        <translation>Разметка файла повреждена.</translation>
    </message>
    <message>
        <source>It is cut short: its table has no end.</source>
        <translation>Файл обрезан: у таблицы нет конца.</translation>
    </message>
    <message>
        <source>The sheet has a cell far away from the table. Delete that cell.</source>
        <translation>На листе есть ячейка далеко от таблицы. Удалите ее.</translation>
    </message>
    <message>
        <source>The sheet {name} was read. The other sheets are: {others}.</source>
        <translation>Прочитан лист {name}. Остальные листы: {others}.</translation>
    </message>
    <message>
        <source>Rows that are hidden in the sheet are read too: {count} ({rows}). You can leave them out (--skip-hidden).</source>
        <translation>Прочитаны и строки, скрытые на листе: {count} ({rows}). Их можно исключить (--skip-hidden).</translation>
    </message>
    <message>
        <source>Rows that are hidden in the sheet are left out: {count} ({rows}).</source>
        <translation>Исключены строки, скрытые на листе: {count} ({rows}).</translation>
    </message>
    <message>
        <source>Some formulas were saved without their values, and are gaps. Open the file in Excel and save it.</source>
        <translation>Некоторые формулы сохранены без значений и прочитаны как пропуски. Откройте файл в Excel и сохраните его.</translation>
    </message>
    <message>
        <source>It is not a workbook, or is damaged or too large ({detail}).</source>
        <translation>Это не электронная таблица, либо файл поврежден или слишком велик ({detail}).</translation>
    </message>
    <message>
        <source>It would unpack to {size} MB, which is too much.</source>
        <translation>После распаковки файл занял бы {size} МБ, это слишком много.</translation>
    </message>
    <message>
        <source>It has no sheet named {name}. Its sheets are: {names}.</source>
        <translation>Листа {name} нет. Есть такие: {names}.</translation>
    </message>
    <message>
        <source>A sheet holds at most {rows} rows and {columns} columns. Save the table as CSV.</source>
        <translation>Наибольшее число строк на листе — {rows}, столбцов — {columns}. Сохраните таблицу как CSV.</translation>
    </message>
    <message>
        <source>Replace a value</source>
        <translation>Замена значения</translation>
    </message>
    <message>
        <source>Match fields</source>
        <translation>Сопоставление полей</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>Сопоставить</translation>
    </message>
    <message>
        <source>For each field of the network, choose its column in “{table}”, and what each of its values means.</source>
        <translation>Для каждого поля сети выберите столбец таблицы «{table}» и укажите, что означают его значения.</translation>
    </message>
    <message>
        <source>a gap</source>
        <translation>пропуск</translation>
    </message>
    <message>
        <source>One column is chosen for two fields.</source>
        <translation>Один столбец выбран для двух полей.</translation>
    </message>
    <message>
        <source>Choose a column for “{name}”.</source>
        <translation>Выберите столбец для поля «{name}».</translation>
    </message>
    <message>
        <source>In every cell that holds</source>
        <translation>Во всех ячейках со значением</translation>
    </message>
    <message>
        <source>Put</source>
        <translation>Заменить на</translation>
    </message>
    <message>
        <source>A formula may have at most {most} characters.</source>
        <translation>Наибольшая длина формулы в символах: {most}.</translation>
    </message>
    <message>
        <source>The formula is nested too deeply.</source>
        <translation>В формуле слишком много уровней вложенности.</translation>
    </message>
    <message>
        <source>The closing {sign} is missing.</source>
        <translation>Не хватает закрывающего знака {sign}.</translation>
    </message>
    <message>
        <source>The sign “{sign}” has no meaning here.</source>
        <translation>Знак «{sign}» здесь неуместен.</translation>
    </message>
    <message>
        <source>A sign such as * is missing before “{text}”.</source>
        <translation>Перед «{text}» пропущен знак действия, например *.</translation>
    </message>
    <message>
        <source>The field “{name}” holds text, and a number is needed.</source>
        <translation>Поле «{name}» текстовое, а здесь нужно число.</translation>
    </message>
    <message>
        <source>This is a text, and a number is needed.</source>
        <translation>Здесь нужно число, а не текст.</translation>
    </message>
    <message>
        <source>Put a text in quotes: {text}.</source>
        <translation>Заключите текст в кавычки: {text}.</translation>
    </message>
    <message>
        <source>Texts have no order: compare them with = or &lt;&gt;.</source>
        <translation>Тексты можно сравнивать только знаками = и &lt;&gt;.</translation>
    </message>
    <message>
        <source>The number is too large.</source>
        <translation>Число слишком велико.</translation>
    </message>
    <message>
        <source>A number, a field or a bracket is needed here.</source>
        <translation>Здесь должно стоять число, поле или скобка.</translation>
    </message>
    <message>
        <source>There is no function “{name}”.</source>
        <translation>Нет функции «{name}».</translation>
    </message>
    <message>
        <source>There is no field “{name}”.</source>
        <translation>Нет поля «{name}».</translation>
    </message>
    <message>
        <source>Did you mean “{name}”?</source>
        <translation>Возможно, имелось в виду «{name}»?</translation>
    </message>
    <message>
        <source>A comma here may be a decimal mark. Put semicolons between the arguments of {name}.</source>
        <translation>Запятую здесь можно принять за десятичную. Разделите аргументы {name} точкой с запятой.</translation>
    </message>
    <message>
        <source>Arguments of {name}: {count} given, {needed} needed.</source>
        <translation>Число аргументов {name}: задано {count}, нужно {needed}.</translation>
    </message>
    <message>
        <source>Both results of {name} must be numbers, or both must be texts.</source>
        <translation>Оба результата {name} должны быть либо числами, либо текстами.</translation>
    </message>
    <message>
        <source>{problem} See character {place} of “{text}”.</source>
        <translation>{problem} См. символ {place} в «{text}».</translation>
    </message>
    <message>
        <source>The score is on the table “{name}”, which took no part in training.</source>
        <translation>Качество оценено на таблице «{name}», которая не участвовала в обучении.</translation>
    </message>
    <message>
        <source>The score is on the latest rows by “{name}”, foretold from earlier ones.</source>
        <translation>Качество оценено на самых поздних строках (по полю «{name}»); модель обучалась на более ранних.</translation>
    </message>
    <message>
        <source>The score is on the latest rows, foretold from those above them in the table.</source>
        <translation>Качество оценено на последних строках таблицы; модель обучалась на предыдущих.</translation>
    </message>
    <message>
        <source>The score is on new rows of a “{name}” that it has already seen.</source>
        <translation>Качество оценено на новых строках с уже встречавшимися значениями поля «{name}».</translation>
    </message>
    <message>
        <source>The score is on subjects that it has not seen: rows with the same “{name}” stay together.</source>
        <translation>Качество оценено на новых объектах наблюдения: строки с одним значением поля «{name}» попадают в одну выборку.</translation>
    </message>
    <message>
        <source>The score is on new rows of subjects that it has already seen.</source>
        <translation>Качество оценено на новых наблюдениях уже встречавшихся объектов.</translation>
    </message>
    <message>
        <source>The score is on subjects that it has not seen: rows that nearly repeat each other stay together.</source>
        <translation>Качество оценено на новых объектах наблюдения: почти одинаковые строки попадают в одну выборку.</translation>
    </message>
    <message>
        <source>The score is on rows that it has not seen, drawn at random.</source>
        <translation>Качество оценено на случайно отобранных строках, не участвовавших в обучении.</translation>
    </message>
    <message>
        <source>Keep this page at the side</source>
        <translation>Закрепить эту страницу сбоку</translation>
    </message>
    <message>
        <source>Put this page back among the tabs</source>
        <translation>Вернуть эту страницу к вкладкам</translation>
    </message>
    <message>
        <source>it repeats “{output}”</source>
        <translation>оно повторяет «{output}»</translation>
    </message>
    <message>
        <source>it is filled in only once “{output}” is known</source>
        <translation>его заполняют, только когда значение «{output}» уже известно</translation>
    </message>
    <message>
        <source>monotone must be a dict from columns to 1, -1 or 0.</source>
        <translation>Параметр monotone должен быть словарем, который сопоставляет столбцам 1, -1 или 0.</translation>
    </message>
    <message>
        <source>monotone names column {number}, which the table lacks.</source>
        <translation>В monotone указан столбец {number}, которого нет в таблице.</translation>
    </message>
    <message>
        <source>sample_weight must have one number for each row.</source>
        <translation>В sample_weight должно быть по одному числу на строку.</translation>
    </message>
    <message>
        <source>Every sample weight is zero.</source>
        <translation>Все веса строк равны нулю.</translation>
    </message>
    <message>
        <source>This network needs {count} columns, and SQLite allows {most}. Simplify it first.</source>
        <translation>Для этой сети нужно слишком много столбцов: {count}, а SQLite допускает {most}. Сначала упростите ее.</translation>
    </message>
    <message>
        <source>It runs in SQLite 3.35 or later, over a table named cases. NULL is a gap, and stands for no answer.</source>
        <translation>Запрос выполняется в SQLite 3.35 и новее над таблицей cases. NULL означает пропуск или отсутствие ответа.</translation>
    </message>
    <message>
        <source>This adds no row; it tells SQLite how many to expect.</source>
        <translation>Строк это не добавляет, а лишь подсказывает SQLite их ожидаемое число.</translation>
    </message>
    <message>
        <source>The score is not known: the project does not hold the model&apos;s table.</source>
        <translation>Качество модели неизвестно: в проекте нет ее таблицы.</translation>
    </message>
    <message>
        <source>Made with NeuroPro {version}. Model: {name}. Training rows: {rows}.</source>
        <translation>Создано в NeuroPro {version}. Модель: {name}. Объем обучающей выборки: {rows}.</translation>
    </message>
    <message>
        <source>Data: {file}.</source>
        <translation>Данные: {file}.</translation>
    </message>
    <message>
        <source>The model is only for cases where {condition}.</source>
        <translation>Модель применима только при условии {condition}.</translation>
    </message>
    <message>
        <source>What the total means</source>
        <translation>Что означает сумма баллов</translation>
    </message>
    <message>
        <source>It is damaged or cut short ({detail}).</source>
        <translation>Файл поврежден или обрезан ({detail}).</translation>
    </message>
    <message>
        <source>Too few letters tell the encoding, which is taken for {name}. If “{text}” is wrong, choose another.</source>
        <translation>Букв слишком мало, чтобы уверенно определить кодировку; выбрана {name}. Если «{text}» прочитано неверно, выберите другую.</translation>
    </message>
    <message>
        <source>Lists and binary data are not read, so these columns are empty: {names}.</source>
        <translation>Списки и двоичные данные не читаются, поэтому эти столбцы пусты: {names}.</translation>
    </message>
    <message>
        <source>It is not a file of SPSS, Stata or SAS, or is damaged.</source>
        <translation>Это не файл SPSS, Stata или SAS, либо он поврежден.</translation>
    </message>
    <message>
        <source>Codes that the file declares as missing are read as gaps in: {names}.</source>
        <translation>Коды пропусков, объявленные в файле, прочитаны как пропуски в столбцах: {names}.</translation>
    </message>
    <message>
        <source>In {name}, {code} is labelled “{meaning}”, and is read as a number. If it is none, replace it.</source>
        <translation>В столбце {name} значение {code} имеет метку «{meaning}», но прочитано как число. Если это код, замените его.</translation>
    </message>
    <message>
        <source>No formula of this form meets the conditions. Try another form.</source>
        <translation>Ни одна формула такого вида не удовлетворяет условиям. Выберите другой вид.</translation>
    </message>
    <message>
        <source>The constants of the given equation were fitted by ordinary least squares, with the Levenberg–Marquardt method from many random starting values.</source>
        <translation>Коэффициенты заданного уравнения оценивались методом наименьших квадратов (алгоритм Левенберга — Марквардта со многими случайными начальными приближениями).</translation>
    </message>
    <message>
        <source>No training row has {name} = {state}.</source>
        <translation>В обучающей выборке нет строк с {name} = {state}.</translation>
    </message>
    <message>
        <source>“{name}” is qualitative, so the equation can only compare it with a state: ({name} = &quot;{state}&quot;).</source>
        <translation>Поле «{name}» качественное, поэтому в уравнении его можно только сравнить с категорией: ({name} = &quot;{state}&quot;).</translation>
    </message>
    <message>
        <source>In an equation, a text can only be the state of a qualitative input.</source>
        <translation>Текст в уравнении может быть только категорией качественного входного поля.</translation>
    </message>
    <message>
        <source>An equation predicts numbers, so every output must be quantitative.</source>
        <translation>Уравнение дает числа, поэтому все выходные поля должны быть количественными.</translation>
    </message>
    <message>
        <source>Give one equation for each output: {names}.</source>
        <translation>Задайте по одному уравнению для каждого выхода: {names}.</translation>
    </message>
    <message>
        <source>An equation has its output on the left alone, as in “{name} = …”.</source>
        <translation>Выходное поле должно стоять только в левой части уравнения: «{name} = …».</translation>
    </message>
    <message>
        <source>The equation uses none of the inputs: {names}.</source>
        <translation>В уравнении нет ни одного из входных полей: {names}.</translation>
    </message>
    <message>
        <source>Each equation needs constants of its own.</source>
        <translation>У каждого уравнения должны быть свои коэффициенты.</translation>
    </message>
    <message>
        <source>An equation has at most {count} constants.</source>
        <translation>Число коэффициентов в уравнении должно быть не больше {count}.</translation>
    </message>
    <message>
        <source>No constants give the equation a value on every row. Look for a zero or a negative number.</source>
        <translation>Не найдены коэффициенты, при которых уравнение определено во всех строках. Проверьте, нет ли в данных нулей или отрицательных чисел.</translation>
    </message>
    <message>
        <source>The equation needs more rows than it has constants.</source>
        <translation>Строк должно быть больше, чем коэффициентов в уравнении.</translation>
    </message>
    <message>
        <source>The fitted equation does not keep its inputs rising or falling as asked.</source>
        <translation>Подобранное уравнение не сохраняет заданную монотонность по входам.</translation>
    </message>
    <message>
        <source>The equation has no value on some training rows: {count}.</source>
        <translation>Обучающих строк, в которых уравнение не определено: {count}.</translation>
    </message>
    <message>
        <source>On these rows the equation would not keep its inputs rising or falling. Search again.</source>
        <translation>На этих строках уравнение потеряло бы заданную монотонность. Повторите поиск.</translation>
    </message>
    <message>
        <source>A constant cannot be fitted inside {part}.</source>
        <translation>Коэффициент внутри {part} подобрать нельзя.</translation>
    </message>
    <message>
        <source>This needs inputs that are named by row and column: r1c1, r1c2 and so on.</source>
        <translation>Нужны входы, названные по строке и столбцу: r1c1, r1c2 и так далее.</translation>
    </message>
    <message>
        <source>Table {number}. {caption}</source>
        <translation>Таблица {number} — {caption}</translation>
    </message>
    <message>
        <source>Figure {number}. {caption}</source>
        <translation>Рисунок {number} — {caption}</translation>
    </message>
    <message>
        <source>The table whose rows are shown.</source>
        <translation>Таблица, строки которой показаны.</translation>
    </message>
    <message>
        <source>Each picture is a row. Under it is the network&apos;s answer, once it is trained.</source>
        <translation>Каждое изображение — строка таблицы. После обучения под ним появится ответ сети.</translation>
    </message>
    <message>
        <source>Rows shown: {count} of {total}.</source>
        <translation>Показано строк: {count} из {total}.</translation>
    </message>
    <message>
        <source>Field “{name}”, row {row}: a row&apos;s weight cannot be negative.</source>
        <translation>Поле «{name}», строка {row}: вес строки не может быть отрицательным.</translation>
    </message>
    <message>
        <source>Field “{name}” is the follow-up time, so it cannot be an input or an output.</source>
        <translation>В поле «{name}» записано время наблюдения, поэтому оно не может быть ни входом, ни выходом.</translation>
    </message>
    <message>
        <source>“{name}” differs on nearly every row (values: {count}), so it names the rows and cannot be learned. Choose another field to predict.</source>
        <translation>Значения поля «{name}» почти не повторяются (различных: {count}): это названия строк, и прогнозировать их нельзя. Выберите другое поле.</translation>
    </message>
    <message>
        <source>A filter is a condition, such as age &gt;= 18.</source>
        <translation>Фильтр — это условие, например возраст &gt;= 18.</translation>
    </message>
    <message>
        <source>{name} is computed from itself. Give the result a name of its own.</source>
        <translation>Поле {name} вычисляется через само себя. Дайте результату другое имя.</translation>
    </message>
    <message>
        <source>This date may have the day or the month first. Write it as 2024-01-31 or 31.01.2024.</source>
        <translation>В этой дате неясно, где день, а где месяц. Запишите ее как 31.01.2024 или 2024-01-31.</translation>
    </message>
    <message>
        <source>An event is one of two states, and “{name}” has {count}.</source>
        <translation>Для события нужно поле с двумя категориями, а у поля «{name}» их {count}.</translation>
    </message>
    <message>
        <source>“{name}” has no state “{state}”. It has: {states}.</source>
        <translation>У поля «{name}» нет категории «{state}». Есть такие: {states}.</translation>
    </message>
    <message>
        <source>The risk can be given by a time above 0, and up to the longest follow-up, {longest}.</source>
        <translation>Срок должен быть больше 0 и не больше наибольшего времени наблюдения ({longest}).</translation>
    </message>
    <message>
        <source>Say which state of “{name}” is the event: {states}.</source>
        <translation>Укажите, какое значение поля «{name}» означает событие: {states}.</translation>
    </message>
    <message>
        <source>An event is one of two states, and “{name}” is a number.</source>
        <translation>Для события нужно поле с двумя категориями, а поле «{name}» количественное.</translation>
    </message>
    <message>
        <source>Inputs removed: {names}.</source>
        <translation>Удаленные входы: {names}.</translation>
    </message>
    <message>
        <source>The course of training.</source>
        <translation>Ход обучения.</translation>
    </message>
    <message>
        <source>The network after each step. Cycles are counted from the start, with trials that were undone.</source>
        <translation>Сеть после каждого шага. Циклы указаны нарастающим итогом, включая отмененные попытки.</translation>
    </message>
    <message>
        <source>Binarized</source>
        <translation>Бинар.</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>Действие</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>Циклы</translation>
    </message>
    <message>
        <source>This needs a yes/no output.</source>
        <translation>Нужен выход «да/нет».</translation>
    </message>
    <message>
        <source>Find each input&apos;s value on its ruler, and read its points straight above, on the top ruler. Add them up, find the total, and read the answer straight below it.</source>
        <translation>Отметьте значение каждого входа на его шкале и найдите баллы над ним, на верхней шкале. Сложите баллы, отметьте сумму на ее шкале и найдите прогноз под ней.</translation>
    </message>
    <message>
        <source>Nomogram</source>
        <translation>Номограмма</translation>
    </message>
    <message>
        <source>Each term&apos;s ratio, with its 95% interval. An interval that crosses 1 leaves the effect in doubt.</source>
        <translation>Отношение для каждого предиктора с 95% ДИ. Если интервал содержит 1, влияние не доказано.</translation>
    </message>
    <message>
        <source>Forest plot</source>
        <translation>Форест-диаграмма</translation>
    </message>
    <message>
        <source>{field} is missing</source>
        <translation>{field} пропущено</translation>
    </message>
    <message>
        <source>and</source>
        <translation>и</translation>
    </message>
    <message>
        <source>or</source>
        <translation>или</translation>
    </message>
    <message>
        <source>“{text}”</source>
        <translation>«{text}»</translation>
    </message>
    <message>
        <source>Paste it into Word, where it becomes an equation.</source>
        <translation>Вставьте ее в Word: там она станет редактируемой формулой.</translation>
    </message>
    <message>
        <source>It needs the package amsmath.</source>
        <translation>Нужен пакет amsmath.</translation>
    </message>
    <message>
        <source>Paste it into a free cell of row 2, and fill it down. It reads {cells}.</source>
        <translation>Вставьте ее в свободную ячейку строки 2 и протяните вниз. Она ссылается на ячейки: {cells}.</translation>
    </message>
    <message>
        <source>This formula is too long for one cell. Export the Excel calculator instead.</source>
        <translation>Формула слишком длинна для одной ячейки. Экспортируйте калькулятор Excel.</translation>
    </message>
    <message>
        <source>The model is too large for one expression. Simplify it first.</source>
        <translation>Модель слишком велика для одного выражения. Сначала упростите ее.</translation>
    </message>
    <message>
        <source>This model is too large to show as a formula. See its verbal description.</source>
        <translation>Модель слишком велика для краткой записи. Откройте ее вербальное описание.</translation>
    </message>
    <message>
        <source>random rows</source>
        <translation>случайных строках</translation>
    </message>
    <message>
        <source>new subjects, told by rows that nearly repeat</source>
        <translation>новых объектах (по почти одинаковым строкам)</translation>
    </message>
    <message>
        <source>the last rows of the table</source>
        <translation>последних строках таблицы</translation>
    </message>
    <message>
        <source>another file…</source>
        <translation>другом файле…</translation>
    </message>
    <message>
        <source>new subjects by “{name}”</source>
        <translation>новых объектах по полю «{name}»</translation>
    </message>
    <message>
        <source>the latest rows by “{name}”</source>
        <translation>поздних строках по полю «{name}»</translation>
    </message>
    <message>
        <source>the table “{name}”</source>
        <translation>таблице «{name}»</translation>
    </message>
    <message>
        <source>Score on</source>
        <translation>Оценивать на</translation>
    </message>
    <message>
        <source>The same ones will come again</source>
        <translation>Объекты будут те же</translation>
    </message>
    <message>
        <source>For shops or sites that you will go on predicting for: each is learned, and scored on its new rows.</source>
        <translation>Если прогноз и впредь нужен для тех же магазинов или участков: каждый из них учитывается в формуле, а качество оценивается на его новых строках.</translation>
    </message>
    <message>
        <source>Codes</source>
        <translation>Коды</translation>
    </message>
    <message>
        <source>Whole numbers that only name things, as a shop&apos;s or a fault&apos;s code does.</source>
        <translation>Целые числа, которые служат только обозначениями, как номер магазина или код неисправности.</translation>
    </message>
    <message>
        <source>Simplifying the equation</source>
        <translation>Упрощение уравнения</translation>
    </message>
    <message>
        <source>In this model one input&apos;s effect depends on the others, so it has no nomogram. Take a regression, or a smaller formula, from Find formula&apos;s curve.</source>
        <translation>В этой модели влияние входа зависит от других входов, поэтому номограмму построить нельзя. Выберите на кривой поиска регрессию или более простую формулу.</translation>
    </message>
    <message>
        <source>A points card is read as it is, without a nomogram.</source>
        <translation>Балльной шкале номограмма не нужна.</translation>
    </message>
    <message>
        <source>A nomogram needs one output, a number or a risk, and at most {count} inputs.</source>
        <translation>Для номограммы нужен один выход (число или риск), а число входов должно быть не больше {count}.</translation>
    </message>
    <message>
        <source>A ridge regression with linear and step terms was fitted first. A beam search then chose conditions, at round thresholds near the deciles, and whole points from 1 to 5, so that the total best reproduced its predictions.</source>
        <translation>Сначала строилась гребневая регрессия с линейными и ступенчатыми слагаемыми. Затем лучевым поиском подбирались условия с круглыми порогами вблизи децилей и целые баллы от 1 до 5 так, чтобы сумма баллов точнее всего воспроизводила ее прогнозы.</translation>
    </message>
    <message>
        <source>A regression on all the inputs was fitted under a normal prior, whose width was averaged over by its evidence (empirical Bayes ridge regression). Terms were then removed by projection onto that model&apos;s predictions.</source>
        <translation>Регрессия по всем признакам оценивалась при нормальном априорном распределении коэффициентов с усреднением по его дисперсии пропорционально маргинальному правдоподобию (эмпирическая байесовская гребневая регрессия). Затем слагаемые исключались методом проекции на прогнозы этой модели.</translation>
    </message>
    <message>
        <source>A regression on all the inputs, untransformed and without selection, was fitted by maximum likelihood, or by Firth&apos;s penalized likelihood if the rows were separated.</source>
        <translation>Регрессия по всем признакам, без их преобразования и отбора, оценивалась методом максимального правдоподобия, а при полном разделении исходов — методом Фирта.</translation>
    </message>
    <message>
        <source>Tick the conditions that hold.</source>
        <translation>Отметьте условия, которые выполняются.</translation>
    </message>
    <message>
        <source>The model&apos;s yes and no will follow it, in every window and export. The risks stay as they are.</source>
        <translation>По этому порогу модель будет отвечать «да» или «нет» во всех окнах и при экспорте. Оценки риска не изменятся.</translation>
    </message>
    <message>
        <source>Use this cut-off</source>
        <translation>Принять этот порог</translation>
    </message>
    <message>
        <source>Drag the red line, or type a number.</source>
        <translation>Перетащите красную линию или введите число.</translation>
    </message>
    <message>
        <source>As the table suggests</source>
        <translation>По данным таблицы</translation>
    </message>
    <message>
        <source>An amount that is never negative in the table stays so, and a share stays within its whole.</source>
        <translation>Если величина в таблице неотрицательна, прогноз тоже неотрицателен; прогноз доли не превышает целого.</translation>
    </message>
    <message>
        <source>no bound</source>
        <translation>без границы</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>Не меньше</translation>
    </message>
    <message>
        <source>Most</source>
        <translation>Не больше</translation>
    </message>
    <message>
        <source>Output and weights</source>
        <translation>Выход и веса</translation>
    </message>
    <message>
        <source>Every row counts the same</source>
        <translation>Все строки равноценны</translation>
    </message>
    <message>
        <source>The field that says how many cases a row stands for, or how much it counts. It is no input.</source>
        <translation>Поле, в котором записано, сколько наблюдений представляет строка или каков ее вес. Входом оно не является.</translation>
    </message>
    <message>
        <source>Rows&apos; weights</source>
        <translation>Веса строк</translation>
    </message>
    <message>
        <source>Bounds of {name}</source>
        <translation>Границы {name}</translation>
    </message>
    <message>
        <source>“{text}” should look like {example}.</source>
        <translation>«{text}» нужно записать по образцу {example}.</translation>
    </message>
    <message>
        <source>The network has no input “{name}”. It has: {fields}.</source>
        <translation>У сети нет входа «{name}». Ее входы: {fields}.</translation>
    </message>
    <message>
        <source>The network has no output “{name}”. It has: {fields}.</source>
        <translation>У сети нет выхода «{name}». Ее выходы: {fields}.</translation>
    </message>
    <message>
        <source>“{name}” is computed. Set the fields that it follows from: {fields}.</source>
        <translation>Поле «{name}» вычисляется. Задайте исходные поля: {fields}.</translation>
    </message>
    <message>
        <source>Rows whose inputs are each within range, but far from the data as a combination: {count} ({rows}).</source>
        <translation>Строк, где каждый вход лежит в своем диапазоне, но их сочетание далеко от данных: {count} ({rows}).</translation>
    </message>
    <message>
        <source>“{name}” has no state “{text}”. It has: {states}.</source>
        <translation>У поля «{name}» нет категории «{text}». Есть такие: {states}.</translation>
    </message>
    <message>
        <source>“{name}” needs a number, not “{text}”.</source>
        <translation>Для поля «{name}» нужно число, а не «{text}».</translation>
    </message>
    <message>
        <source>This needs a network with at least two inputs.</source>
        <translation>Нужна сеть хотя бы с двумя входами.</translation>
    </message>
    <message>
        <source>“{name}” cannot be an axis. Choose among the fields that the answer is worked out from: {fields}.</source>
        <translation>Поле «{name}» нельзя отложить по оси. Выберите одно из полей, по которым вычисляется отклик: {fields}.</translation>
    </message>
    <message>
        <source>Choose two different inputs.</source>
        <translation>Выберите два разных входа.</translation>
    </message>
    <message>
        <source>the same month last year</source>
        <translation>тот же месяц прошлого года</translation>
    </message>
    <message>
        <source>the same quarter last year</source>
        <translation>тот же квартал прошлого года</translation>
    </message>
    <message>
        <source>the same week last year</source>
        <translation>та же неделя прошлого года</translation>
    </message>
    <message>
        <source>the same day last year</source>
        <translation>тот же день прошлого года</translation>
    </message>
    <message>
        <source>the same hour yesterday</source>
        <translation>тот же час вчера</translation>
    </message>
    <message>
        <source>the same hour last week</source>
        <translation>тот же час неделю назад</translation>
    </message>
    <message>
        <source>the same day last week</source>
        <translation>тот же день прошлой недели</translation>
    </message>
    <message>
        <source>Changes add up, whatever the level.</source>
        <translation>Модель аддитивная: колебания не зависят от уровня ряда.</translation>
    </message>
    <message>
        <source>Changes grow with the level, so square roots are forecast.</source>
        <translation>Колебания растут с уровнем ряда, поэтому прогнозируются квадратные корни.</translation>
    </message>
    <message>
        <source>Changes are in proportion to the level, so logarithms are forecast.</source>
        <translation>Колебания пропорциональны уровню ряда, поэтому прогнозируются логарифмы.</translation>
    </message>
    <message>
        <source>same as the last value</source>
        <translation>последнее значение</translation>
    </message>
    <message>
        <source>the value {count} steps before</source>
        <translation>значение с лагом {count}</translation>
    </message>
    <message>
        <source>The series is too short to test on its past, so nothing is known of how good this forecast is.</source>
        <translation>Ряд слишком короток для ретроспективной проверки, поэтому точность прогноза неизвестна.</translation>
    </message>
    <message>
        <source>Tested on the past, the formula beats “{rule}”: mean error {own} against {naive}.</source>
        <translation>В ретроспективной проверке формула точнее наивного прогноза «{rule}»: средняя ошибка {own} против {naive}.</translation>
    </message>
    <message>
        <source>Tested on the past, the formula is no better than “{rule}”, beyond what may be chance: mean error {own} against {naive}.</source>
        <translation>В ретроспективной проверке преимущество формулы перед наивным прогнозом «{rule}» может быть случайным: средняя ошибка {own} против {naive}.</translation>
    </message>
    <message>
        <source>Tested on the past, the formula is no better than “{rule}”: mean error {own} against {naive}.</source>
        <translation>В ретроспективной проверке формула не точнее наивного прогноза «{rule}»: средняя ошибка {own} против {naive}.</translation>
    </message>
    <message>
        <source>Mean errors of other naive rules: {errors}.</source>
        <translation>Средние ошибки других наивных прогнозов: {errors}.</translation>
    </message>
    <message>
        <source>Length of the season, in steps: {periods}.</source>
        <translation>Период сезонности, в шагах: {periods}.</translation>
    </message>
    <message>
        <source>No season was found.</source>
        <translation>Сезонность не обнаружена.</translation>
    </message>
    <message>
        <source>Trend of the forecast: {change} a step.</source>
        <translation>Тренд прогноза: {change} за шаг.</translation>
    </message>
    <message>
        <source>The series cannot be its own date. Choose another field.</source>
        <translation>Ряд и его даты должны быть разными полями. Выберите другое поле.</translation>
    </message>
    <message>
        <source>Field “{name}” holds no dates, months, quarters or numbers.</source>
        <translation>В поле «{name}» нет ни дат, ни месяцев, ни кварталов, ни чисел.</translation>
    </message>
    <message>
        <source>No field dates the rows, so they are taken in their order, the oldest first.</source>
        <translation>Поля с датами нет, поэтому строки взяты по порядку, от ранних к поздним.</translation>
    </message>
    <message>
        <source>Rows with no date were left out: {count}.</source>
        <translation>Исключено строк без даты: {count}.</translation>
    </message>
    <message>
        <source>“{name}” has several values at {clock} = {moment}. Keep one series, with one row for each date.</source>
        <translation>У поля «{name}» несколько значений при {clock} = {moment}. Оставьте один ряд, по одной строке на дату.</translation>
    </message>
    <message>
        <source>The value {value} at {moment} is far from its neighbours, and was taken for a mistake.</source>
        <translation>Значение {value} ({moment}) резко отличается от соседних и считается грубой ошибкой.</translation>
    </message>
    <message>
        <source>The dates are uneven. Values that were averaged with a neighbour: {count}.</source>
        <translation>Даты идут неравномерно. Значений, усредненных с соседними: {count}.</translation>
    </message>
    <message>
        <source>Gaps that were bridged: {count}.</source>
        <translation>Пропусков заполнено интерполяцией: {count}.</translation>
    </message>
    <message>
        <source>Old values that were not used: {count}.</source>
        <translation>Не использовано ранних значений: {count}.</translation>
    </message>
    <message>
        <source>A forecast needs at least {least} dated values, and “{name}” has {count}.</source>
        <translation>Для прогноза число значений с датами должно быть не меньше {least}, а в поле «{name}» их {count}.</translation>
    </message>
    <message>
        <source>Autoregression (ARIMA)</source>
        <translation>Авторегрессия (ARIMA)</translation>
    </message>
    <message>
        <source>Exponential smoothing, with the whole trend</source>
        <translation>Экспоненциальное сглаживание с полным трендом</translation>
    </message>
    <message>
        <source>The theta method, with half the trend</source>
        <translation>Тета-метод с половиной тренда</translation>
    </message>
    <message>
        <source>Starting values, up to t = 0:</source>
        <translation>Начальные значения (t ≤ 0):</translation>
    </message>
    <message>
        <source>in turn, from t = 1: {values}</source>
        <translation>циклически, начиная с t = 1: {values}</translation>
    </message>
    <message>
        <source>t counts the steps after the last value.</source>
        <translation>t — номер шага после последнего значения.</translation>
    </message>
    <message>
        <source>Up to t = 0, z is {values}.</source>
        <translation>При t ≤ 0 величина z равна {values}.</translation>
    </message>
    <message>
        <source>e is the part of z that was not foreseen, and 0 in the future.</source>
        <translation>e — ошибка прогноза z на один шаг; в будущем она равна 0.</translation>
    </message>
    <message>
        <source>Answer {number}</source>
        <translation>Решение {number}</translation>
    </message>
    <message>
        <source>Ask for 1 to {most} answers.</source>
        <translation>Число решений должно быть от 1 до {most}.</translation>
    </message>
    <message>
        <source>The aim has no value for any inputs: it may divide by zero, or take the logarithm of a negative.</source>
        <translation>Целевая функция не определена ни при каких входах: возможно, в ней есть деление на ноль или логарифм отрицательного числа.</translation>
    </message>
    <message>
        <source>Ease a condition, or allow inputs that are unlike the rows.</source>
        <translation>Ослабьте ограничение или разрешите выходить за область данных.</translation>
    </message>
    <message>
        <source>The conditions can be met only by inputs that are unlike the rows.</source>
        <translation>Ограничения выполняются только вне области данных.</translation>
    </message>
    <message>
        <source>No inputs were found that meet {conditions}. The nearest have {values}.</source>
        <translation>Не найдены входы, при которых выполняется {conditions}. В ближайшей точке {values}.</translation>
    </message>
    <message>
        <source>The target cannot be reached. These inputs come nearest to it.</source>
        <translation>Заданное значение недостижимо. Эти входы дают ближайшее к нему.</translation>
    </message>
    <message>
        <source>No row is like these answers, so trust them less: {numbers}.</source>
        <translation>Эти решения лежат вне области данных, и доверять им стоит меньше: {numbers}.</translation>
    </message>
    <message>
        <source>These inputs play no part, and are given ordinary values: {names}.</source>
        <translation>Эти входы не влияют на результат, и для них взяты типичные значения: {names}.</translation>
    </message>
    <message>
        <source>The project holds no rows, so only the range of each input was kept to.</source>
        <translation>В проекте нет данных, поэтому учтен только диапазон каждого входа.</translation>
    </message>
    <message>
        <source>The search for the best inputs has no argument “{name}”. It has: {names}.</source>
        <translation>У поиска оптимальных входов нет аргумента «{name}». Его аргументы: {names}.</translation>
    </message>
    <message>
        <source>Say what to maximize, to minimize or to reach.</source>
        <translation>Укажите, что максимизировать, что минимизировать или какого значения достичь.</translation>
    </message>
    <message>
        <source>Either maximize or minimize. To do both, maximize their difference.</source>
        <translation>Нужен либо максимум, либо минимум. Чтобы учесть обе цели, максимизируйте их разность.</translation>
    </message>
    <message>
        <source>Try {name}.</source>
        <translation>Попробуйте {name}.</translation>
    </message>
    <message>
        <source>“{text}” is not a number, so it has no best value.</source>
        <translation>«{text}» — не число, и оптимума у него нет.</translation>
    </message>
    <message>
        <source>A target is an equality, such as y = 45, and “{text}” is not.</source>
        <translation>Цель задается равенством, например y = 45, а «{text}» — не равенство.</translation>
    </message>
    <message>
        <source>A condition is a comparison, such as y &gt;= 45, and “{text}” is not.</source>
        <translation>Ограничение задается сравнением, например y &gt;= 45, а «{text}» — не сравнение.</translation>
    </message>
    <message>
        <source>The network uses no input, so its answer cannot be changed.</source>
        <translation>Сеть не использует ни одного входа, и ее ответ изменить нельзя.</translation>
    </message>
    <message>
        <source>“{name}” is qualitative: it can be fixed, but has no limits.</source>
        <translation>Поле «{name}» качественное: его можно зафиксировать, но границ у него нет.</translation>
    </message>
    <message>
        <source>The lower limit of “{name}” is above the upper one.</source>
        <translation>Нижняя граница поля «{name}» больше верхней.</translation>
    </message>
    <message>
        <source>{measure} over {x} and {y}</source>
        <translation>{measure} в зависимости от {x} и {y}</translation>
    </message>
    <message>
        <source>The other inputs keep the values of the case.</source>
        <translation>Остальные входы зафиксированы на заданных значениях.</translation>
    </message>
    <message>
        <source>No data here</source>
        <translation>Здесь нет данных</translation>
    </message>
    <message>
        <source>This case</source>
        <translation>Этот случай</translation>
    </message>
    <message>
        <source>Maximize</source>
        <translation>Максимум</translation>
    </message>
    <message>
        <source>Minimize</source>
        <translation>Минимум</translation>
    </message>
    <message>
        <source>Reach a target</source>
        <translation>Заданное значение</translation>
    </message>
    <message>
        <source>Stay where there are data</source>
        <translation>Только в области данных</translation>
    </message>
    <message>
        <source>Elsewhere the network&apos;s answers are guesses, however good they look.</source>
        <translation>Вне области данных прогноз — экстраполяция, и он может оказаться неверным, даже если выглядит правдоподобно.</translation>
    </message>
    <message>
        <source>Aim</source>
        <translation>Цель</translation>
    </message>
    <message>
        <source>An output, or any formula of outputs and inputs, such as a cost.</source>
        <translation>Выход или любая формула от выходов и входов, например затраты.</translation>
    </message>
    <message>
        <source>Comparisons of outputs and inputs. Join several with “and”.</source>
        <translation>Равенства и неравенства для выходов и входов. Несколько ограничений соединяйте словом «и».</translation>
    </message>
    <message>
        <source>Output or cost</source>
        <translation>Выход или затраты</translation>
    </message>
    <message>
        <source>Conditions</source>
        <translation>Ограничения</translation>
    </message>
    <message>
        <source>Limits of the inputs. To fix one, give it equal limits.</source>
        <translation>Границы входов. Чтобы зафиксировать вход, задайте равные границы.</translation>
    </message>
    <message>
        <source>such as {example}</source>
        <translation>например, {example}</translation>
    </message>
    <message>
        <source>A cost is a formula, such as {example}.</source>
        <translation>Стоимость задается формулой, например {example}.</translation>
    </message>
    <message>
        <source>For a margin of safety, ask for {example}.</source>
        <translation>Чтобы получить запас надежности, задайте условие {example}.</translation>
    </message>
    <message>
        <source>(any)</source>
        <translation>(любое)</translation>
    </message>
    <message>
        <source>{name}: from</source>
        <translation>{name}: от</translation>
    </message>
    <message>
        <source>{name}: to</source>
        <translation>{name}: до</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>Отчет…</translation>
    </message>
    <message>
        <source>(find them)</source>
        <translation>(найти)</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>Выше</translation>
    </message>
    <message>
        <source>The name of a picture ends in .png or .svg, and {path} does not.</source>
        <translation>Имя рисунка должно оканчиваться на .png или .svg, а задано {path}.</translation>
    </message>
    <message>
        <source>The name of a report ends in .docx or .html, and {path} does not.</source>
        <translation>Имя файла отчета должно оканчиваться на .docx или .html, а указано {path}.</translation>
    </message>
    <message>
        <source>For the authors to add</source>
        <translation>Указывают авторы</translation>
    </message>
    <message>
        <source>Source of the data, dates, setting, eligibility and treatments</source>
        <translation>Источник данных, сроки и условия исследования, критерии включения, лечение</translation>
    </message>
    <message>
        <source>Preparation of the data</source>
        <translation>Предварительная обработка данных</translation>
    </message>
    <message>
        <source>How the outcome and the predictors were chosen, defined and assessed</source>
        <translation>Выбор, определение и способ измерения исхода и предикторов</translation>
    </message>
    <message>
        <source>Sample size: events for each candidate term</source>
        <translation>Объем выборки: число событий на один параметр-кандидат</translation>
    </message>
    <message>
        <source>Missing data</source>
        <translation>Пропущенные данные</translation>
    </message>
    <message>
        <source>Use of the rows, building of the model, validation and measures</source>
        <translation>Разбиение выборки, построение модели, валидация и показатели качества</translation>
    </message>
    <message>
        <source>Class imbalance</source>
        <translation>Дисбаланс классов</translation>
    </message>
    <message>
        <source>Fairness, and performance in subgroups</source>
        <translation>Справедливость модели и ее качество в подгруппах</translation>
    </message>
    <message>
        <source>The model&apos;s output and its cut-off</source>
        <translation>Выход модели и порог отсечения</translation>
    </message>
    <message>
        <source>Differences in setting between the cohorts; ethical approval</source>
        <translation>Различия в условиях между выборками; одобрение этического комитета</translation>
    </message>
    <message>
        <source>Flow and characteristics of the participants</source>
        <translation>Отбор и характеристики участников</translation>
    </message>
    <message>
        <source>Participants and events in each analysis</source>
        <translation>Число участников и событий в каждом анализе</translation>
    </message>
    <message>
        <source>The full model</source>
        <translation>Полная запись модели</translation>
    </message>
    <message>
        <source>Performance, with confidence intervals</source>
        <translation>Показатели качества с доверительными интервалами</translation>
    </message>
    <message>
        <source>{risk}: {events} events in {rows} training rows, or {ratio} for each of {terms} candidate terms.</source>
        <translation>{risk}. Наблюдений в обучающей выборке: {rows}, событий: {events}; параметров-кандидатов: {terms}; событий на один параметр: {ratio}.</translation>
    </message>
    <message>
        <source>Follow-up is in “{time}”, and a row without the event was censored there. Hazards were taken to be proportional, with Breslow&apos;s baseline. Ranking was measured by Harrell&apos;s C; the measures of the risk by that time weigh rows by the inverse probability of censoring.</source>
        <translation>Длительность наблюдения указана в поле «{time}»; наблюдения без события считались цензурированными. Использована модель пропорциональных рисков с оценкой базового риска по Бреслоу. Дискриминация по времени оценивалась C-индексом Харрелла; показатели риска к заданному сроку рассчитаны с весами, обратными вероятности остаться под наблюдением.</translation>
    </message>
    <message>
        <source>The answer is the event above a risk of {cutoff}, which the user set.</source>
        <translation>Событие прогнозируется при риске выше {cutoff}; порог задан исследователем.</translation>
    </message>
    <message>
        <source>The answer is the event above a risk of {cutoff}, the program&apos;s default for this model.</source>
        <translation>Событие прогнозируется при риске выше {cutoff}; это порог, принятый программой по умолчанию.</translation>
    </message>
    <message>
        <source>No rows were resampled to balance the classes.</source>
        <translation>Повторная выборка для балансировки классов не применялась.</translation>
    </message>
    <message>
        <source>Discrimination was measured by the area under the ROC curve (AUC); calibration by its slope, its intercept and a plot; overall error by the Brier score; and clinical use by a decision curve.</source>
        <translation>Дискриминация оценивалась площадью под ROC-кривой (AUC), калибровка — наклоном, свободным членом и калибровочным графиком, общая ошибка — оценкой Брайера, клиническая полезность — кривой принятия решений.</translation>
    </message>
    <message>
        <source>On external data the formula was applied as it stands, without updating.</source>
        <translation>К внешним данным формула применялась без изменений и перекалибровки.</translation>
    </message>
    <message>
        <source>Discrimination and calibration, with 95% intervals.</source>
        <translation>Дискриминация и калибровка; в скобках 95%-е доверительные интервалы (ДИ).</translation>
    </message>
    <message>
        <source>All candidate inputs took part; only those of the model are listed.</source>
        <translation>Учтены все рассмотренные признаки; приведены только вошедшие в модель.</translation>
    </message>
    <message>
        <source>For comparison, the textbook regression on the training rows.</source>
        <translation>Для сравнения на обучающей выборке построена обычная регрессия.</translation>
    </message>
    <message>
        <source>The terms of the regression.</source>
        <translation>Коэффициенты регрессии.</translation>
    </message>
    <message>
        <source>TRIPOD+AI checklist</source>
        <translation>Контрольный список TRIPOD+AI</translation>
    </message>
    <message>
        <source>Where each item on methods and results is answered. Some cannot be told from a table of data.</source>
        <translation>Где раскрыты пункты о методах и результатах. Часть сведений нельзя получить из таблицы данных.</translation>
    </message>
    <message>
        <source>Items</source>
        <translation>Пункты</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>Содержание</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Раздел</translation>
    </message>
    <message>
        <source>{name} is in “{unit}” here, and the network learned it in “{learned}”. Nothing is converted.</source>
        <translation>Здесь единица поля {name} — «{unit}», а при обучении сети была «{learned}». Значения не пересчитываются.</translation>
    </message>
    <message>
        <source>Field “{name}”, row {row}: a follow-up time cannot be negative.</source>
        <translation>Поле «{name}», строка {row}: время наблюдения не может быть отрицательным.</translation>
    </message>
    <message>
        <source>This kind of network cannot predict ordered levels or the time to an event.</source>
        <translation>Сеть этого вида не прогнозирует ни упорядоченные уровни, ни время до события.</translation>
    </message>
    <message>
        <source>Equations were sought among sums of products of powers and elementary functions of the inputs, by a beam search under the minimum description length criterion, and among shrunken polynomial, power and exponential regressions. Exponents and constants that the data could not tell from round values were set to them.</source>
        <translation>Поиск уравнения велся среди сумм произведений степеней и элементарных функций признаков (лучевой поиск по критерию минимальной длины описания), а также среди полиномиальных, степенных и экспоненциальных регрессий с регуляризацией. Показатели степени и коэффициенты, статистически не отличавшиеся от круглых значений, заменялись этими значениями.</translation>
    </message>
    <message>
        <source>A committee of networks, with lasso and ridge penalties, was chosen by cross-validation. Smaller networks learned to imitate it, and were pruned by the Optimal Brain Surgeon method.</source>
        <translation>С помощью кросс-валидации был подобран ансамбль сетей с L1- и L2-регуляризацией. Малые сети обучались воспроизводить его прогнозы и затем прореживались методом Optimal Brain Surgeon.</translation>
    </message>
    <message>
        <source>X axis</source>
        <translation>Ось X</translation>
    </message>
    <message>
        <source>Y axis</source>
        <translation>Ось Y</translation>
    </message>
    <message>
        <source>Calibrating the risks</source>
        <translation>Калибровка оценок риска</translation>
    </message>
    <message>
        <source>The series and its forecast.</source>
        <translation>Временной ряд и его прогноз.</translation>
    </message>
    <message>
        <source>The forecast for each step, and the errors of such forecasts on hold-out rows.</source>
        <translation>Прогноз на каждый шаг и ошибки таких прогнозов на тестовой выборке.</translation>
    </message>
    <message>
        <source>The forecast, with its 95% interval.</source>
        <translation>Прогноз и его 95%-й интервал.</translation>
    </message>
    <message>
        <source>A forecast of {name}</source>
        <translation>Прогноз ряда {name}</translation>
    </message>
    <message>
        <source>Preparing the calculations for this computer, once only</source>
        <translation>Подготовка вычислений для этого компьютера, один раз</translation>
    </message>
</context>
</TS>
