// An enclosure for the default parts. NOT YET PRINTED: measure your own parts first.
//     openscad -D 'part="shell"' -o shell.stl enclosure/box.scad
// Millimetres. x runs to the player's right, y away from the player, and z up.

// shell, floor and hood lie as they are printed. clashes has no volume when everything fits.
part = "assembled"; // [assembled, opened, shell, floor, hood, clashes]

/* [Box: our own choices] */
size = [176, 106, 36];
wall = 2;
corner = 4;
gap = 0.3;       // between things that must go together
engraved = 0.6;
screw = 2.2;     // pilot hole for a 2.5 mm self-tapping screw, 5 mm long

/* [Raspberry Pi 3 A+: its mechanical drawing, as modelled in thrasher/raspberry-pi-3-model-a-plus] */
pi = [65, 56, 1.4];   // x runs from the SD card's end, and y from the power socket's edge
pi_hole_inset = 3.5;
pi_power = 10.6;      // along x
pi_usb = 31.45;       // along y
usb_socket = [17.25, 15, 7.1];
pi_overhang = 2.5;    // of its sockets and its card
pi_post = 4;          // our choice

/* [PN532 board: revk/SolarSystem's 3D/PN532ElecHouseOutside.scad] */
reader = [42.7, 40.3, 4];  // with the components on one face

/* [0.96" OLED: a published model of the JMD0.96A-2 board] */
oled = [27.4, 28, 1.2];
oled_holes = 23.5;
oled_hole = 2;
picture_offset = 1.75;  // taken to be towards the pins

/* [Its glass: SunFounder's Pironman 5 manual] */
glass = [26.7, 19.26, 1.42];
picture = [21.74, 10.86];

/* [Usual sizes, with no source] */
button_hole = 12;       // panel-mounted push buttons
button_body = [17, 24]; // across the nut, and below the panel
buzzer = [12, 9.5];     // across, and high
jumper = 22;            // a header, a plug on it, and the bend of its wire
usb_plug = [11.5, 8];   // the power lead's
stick = [21, 10];

/* [Layout: our own choices] */
reader_at = [31, 53];
oled_at = [72, 36];
buzzer_at = [72, 68];
buttons_at = [130, 24];
button_pitch = 19;
hood = [84, 52, 42];    // room for four fingers

/* [Hidden] */
$fn = 32;
top = size.z - wall;  // the lid's underside
// In the far right corner: its power lead goes in on the right, and a stick at the back.
clearance = wall + pi_overhang + 0.5;
pi_at = [size.x - clearance, size.y - clearance - pi.x, wall + pi_post];
boss = 7;
edge = wall + boss / 2 - 0.5;
bosses = [[edge, edge], [size.x - edge, edge], [edge, size.y - edge], [pi_at.x - pi.y - boss, size.y - edge]];
standoff = glass.z + gap;

module at(place, z = 0) translate([place.x, place.y, z]) children();
module layer(from, to) translate([0, 0, from]) linear_extrude(to - from, convexity = 10) children();
module ring(outer, width) difference() { circle(d = outer); circle(d = outer - 2 * width); }
module outline(inset = 0) offset(corner - inset) translate([corner, corner]) square([size.x - 2 * corner, size.y - 2 * corner]);
module corners(span) for (x = [-1, 1], y = [-1, 1]) translate([x * span.x, y * span.y] / 2) children();
module on_pi() translate(pi_at) rotate(90) children();
module pi_holes() on_pi() at(pi / 2) corners([pi.x - 2 * pi_hole_inset, pi.y - 2 * pi_hole_inset]) children();
module at_button(n) at(buttons_at + [(n - 1.5) * button_pitch, 0]) children();
module at_hood() at([buttons_at.x, hood.y / 2 + 4]) children();
module tabs(play = 0) at_hood() corners([hood.x - wall, hood.y / 2]) square([wall + play, 8 + play], center = true);

// BACK, UP, DOWN and ROLL, in no language.
module symbol(n) {
    if (n < 3) rotate([180, 90, -90][n]) circle(r = 4, $fn = 3);
    else difference() {
        square(7, center = true);
        for (pip = [-2, 0, 2]) translate([pip, pip]) circle(d = 1.6, $fn = 8);
    }
}

module marks() {
    at(reader_at) for (across = [12, 26, 40]) ring(across, 1.6);
    for (n = [0:3]) at_button(n) translate([0, button_body.x / 2 + 6]) symbol(n);
}

module lid_holes() {
    at(oled_at + [0, picture_offset]) square(picture + [2.5, 3], center = true);
    for (n = [0:3]) at_button(n) circle(d = button_hole + gap);
    at(buzzer_at) circle(d = 3);
    tabs(gap);
}

// The power lead's plug and a stick, pushed home.
module plugs(play = 0) {
    translate([pi_power, -9, pi.z + 1.4]) cube([usb_plug.x + play, 15, usb_plug.y + play], center = true);
    translate([pi.x + pi_overhang + 7.5, pi_usb, pi.z + usb_socket.z / 2])
        cube([15, stick.x + play, stick.y + play], center = true);
}

module shell() {
    difference() {
        layer(wall, top) difference() {
            union() {
                difference() { outline(); outline(wall); }
                for (place = bosses) at(place) circle(d = boss);
            }
            for (place = bosses) at(place) circle(d = screw, $fn = 12);
        }
        on_pi() plugs(4 * gap);
    }
    layer(top, size.z - engraved) difference() { outline(); lid_holes(); }
    layer(size.z - engraved, size.z) difference() { outline(); lid_holes(); marks(); }
    // Seats for the reader, the panel and the buzzer, which a dab of glue holds.
    layer(top - reader.z, top) at(reader_at) difference() {
        corners(reader) square(8, center = true);
        square([reader.x + 2 * gap, reader.y + 2 * gap], center = true);
    }
    at(oled_at) corners([oled_holes, oled_holes]) {
        layer(top - standoff, top) circle(d = 3.4, $fn = 12);
        layer(top - standoff - oled.z - 1, top) circle(d = oled_hole - gap, $fn = 12);
    }
    layer(top - 4, top) at(buzzer_at) ring(buzzer.x + 2 * gap + 2.4, 1.2);
}

module floor_plate() {
    layer(0, wall) difference() { outline(); for (place = bosses) at(place) circle(d = screw + 0.7, $fn = 12); }
    pi_holes() layer(-pi_post, 0) difference() { circle(d = 5.5, $fn = 16); circle(d = screw, $fn = 12); }
}

// Open towards the player. It lifts off for a battle.
module hood() {
    at_hood() difference() {
        layer(size.z, size.z + hood.z) square([hood.x, hood.y], center = true);
        layer(size.z - 1, size.z + hood.z - wall) translate([0, -wall]) square([hood.x - 2 * wall, hood.y], center = true);
    }
    layer(top - 2, size.z + 1) tabs();
}

// What each bought part takes up, with its plugs.
module bought(n) {
    if (n == 0) color("seagreen") on_pi() {
        cube(pi);
        translate([7, pi.y - 6.2, 0]) cube([51, 5.4, pi.z + jumper]);
        translate([pi.x + pi_overhang - usb_socket.x, pi_usb - usb_socket.y / 2, pi.z]) cube(usb_socket);
        translate([24.5, -pi_overhang, pi.z]) cube([32.5, 15, 6.5]);   // HDMI and sound
        translate([-pi_overhang, pi.y / 2 - 6, -1.5]) cube([16, 12, 1.5]);  // the card
        plugs();
    }
    if (n == 1) color("firebrick") at(reader_at) {
        layer(top - reader.z, top) square([reader.x, reader.y], center = true);
        layer(top - reader.z - jumper, top) translate([reader.x / 2 - 7, 0]) square([2.6, 10.4], center = true);
    }
    if (n == 2) color("midnightblue") at(oled_at) {
        layer(top - standoff - oled.z, top - standoff) difference() {
            square([oled.x, oled.y], center = true);
            corners([oled_holes, oled_holes]) circle(d = oled_hole);
        }
        layer(top - standoff, top - gap) square([glass.x, glass.y], center = true);
        layer(top - standoff - oled.z - jumper, top - standoff) translate([0, oled.y / 2 - 1.5]) square([10.4, 2.6], center = true);
    }
    if (n == 3) color("dimgray") at(buzzer_at) layer(top - buzzer.y, top) circle(d = buzzer.x);
    if (n >= 4) color(n == 7 ? "orangered" : "dimgray") at_button(n - 4) {
        layer(top - button_body.y, top) circle(d = button_body.x);
        layer(top, size.z + 4) circle(d = button_hole);
    }
}

module printed(n) {
    if (n == 0) color("darkkhaki") shell();
    if (n == 1) color("tan") floor_plate();
    if (n == 2) color("olivedrab") render() hood();
}

module anything(n) if (n < 3) printed(n); else bought(n - 3);
module upside_down(height) translate([0, size.y, height]) rotate([180, 0, 0]) children();

if (part == "shell") upside_down(size.z) shell();
if (part == "floor") floor_plate();
if (part == "hood") upside_down(size.z + hood.z) hood();
if (part == "assembled") {
    for (n = [0:10]) anything(n);
    color("black") layer(size.z - engraved, size.z - engraved / 2) marks();  // as if painted
}
if (part == "opened") {
    upside_down(size.z) { printed(0); for (n = [1:7]) bought(n); }
    translate([0, size.y + 12, 0]) { printed(1); bought(0); }
}
if (part == "clashes") for (a = [0:9], b = [a + 1:10]) intersection() { anything(a); anything(b); }
